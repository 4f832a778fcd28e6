package io.zonal.cli;

import com.google.common.base.Splitter;
import io.zonal.tables.Roles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which columns are used, and how. */
public final class RoleFlags {
    @Option(
            names = "--target",
            order = 1,
            paramLabel = "COL,...",
            description = "The column to explain, or several that share their directions. Default: the last.")
    private @Nullable String target;

    @Option(
            names = "--features",
            order = 2,
            paramLabel = "COL,...",
            description = "The predictors. Default: all but identifiers.")
    private List<String> features = new ArrayList<>();

    @Option(names = "--exclude", order = 3, paramLabel = "COL,...", description = "Columns to leave out.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--categorical",
            order = 4,
            paramLabel = "COL,...",
            description = "Columns whose numbers are levels or classes.")
    private List<String> categorical = new ArrayList<>();

    @Option(
            names = "--numeric",
            order = 4,
            paramLabel = "COL,...",
            description = "Columns whose numbers are amounts, even if they look like codes, dates or classes.")
    private List<String> numeric = new ArrayList<>();

    @Option(
            names = "--group",
            order = 6,
            paramLabel = "COL",
            description =
                    "The column that says which rows belong together, such as a subject. They are held out whole.")
    private @Nullable String group;

    @Option(
            names = "--time",
            order = 7,
            paramLabel = "COL",
            description =
                    "The numbers or dates that order the rows. The model is then for later rows, and judged on such.")
    private @Nullable String time;

    @Option(
            names = "--weights",
            order = 8,
            paramLabel = "COL",
            description = "The column that says how much each row counts.")
    private @Nullable String weights;

    @Option(
            names = "--counts",
            order = 8,
            paramLabel = "COL",
            description = "The column that says how many observations each row stands for.")
    private @Nullable String counts;

    @Option(
            names = "--exposure",
            order = 8,
            paramLabel = "COL",
            description =
                    "The column, such as years insured, that the mean is in proportion to. 'zonal predict' reads it too.")
    private @Nullable String exposure;

    @Option(
            names = "--offset",
            order = 8,
            paramLabel = "COL",
            description =
                    "The column that is added to each prediction, on the family's scale. 'zonal predict' reads it too.")
    private @Nullable String offset;

    @Option(
            names = "--gradients",
            order = 9,
            paramLabel = "PREFIX",
            description =
                    "The column PREFIX + name holds the target's slope in each predictor. The directions come from those.")
    private @Nullable String gradients;

    @Option(
            names = "--na-values",
            order = 10,
            paramLabel = "A,B",
            description =
                    "Further words or numbers that mean 'not measured', such as -999; not:NA makes NA a word. The model remembers them.")
    private List<String> missingValues = new ArrayList<>();

    /** Applies the flags to the columns of a table. */
    public Roles forColumns(List<String> names) {
        Roles roles = Roles.defaults()
                .withFeatures(split(features, names))
                .withExcluded(split(excluded, names))
                .withCategorical(split(categorical, names))
                .withNumeric(split(numeric, names))
                .withMissingValues(split(missingValues, List.of()));
        roles = group == null ? roles : roles.withGroup(group);
        roles = time == null ? roles : roles.withTime(time);
        roles = weights == null ? roles : roles.withWeights(weights);
        roles = counts == null ? roles : roles.withCounts(counts);
        roles = exposure == null ? roles : roles.withExposure(exposure);
        roles = offset == null ? roles : roles.withOffset(offset);
        roles = gradients == null ? roles : roles.withGradients(gradients);
        return target == null ? roles : roles.withTargets(split(List.of(target), names));
    }

    boolean mayNameSeveralTargets() {
        return target != null && target.contains(",");
    }

    boolean namesTarget() {
        return target != null;
    }

    boolean isUsed() {
        return Stream.of(target, group, time, weights, counts, exposure, offset, gradients)
                        .anyMatch(Objects::nonNull)
                || Stream.of(features, excluded, categorical, numeric, missingValues)
                        .anyMatch(names -> !names.isEmpty());
    }

    /** A name that holds a comma is given alone. */
    static List<String> split(List<String> values, List<String> names) {
        return values.stream()
                .flatMap(value -> names.contains(value)
                        ? Stream.of(value)
                        : Splitter.on(',').trimResults().splitToStream(value))
                .toList();
    }
}
