package io.zonal.cli;

import com.google.common.base.Splitter;
import io.zonal.tables.Roles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which columns are used, and how. */
public final class RoleFlags {
    @Option(
            names = "--target",
            order = 1,
            paramLabel = "COL",
            description = "The column to explain. Default: the last.")
    private @Nullable String target;

    @Option(
            names = "--features",
            order = 2,
            paramLabel = "COL,...",
            description = "The predictors. Default: all but identifiers and dates.")
    private List<String> features = new ArrayList<>();

    @Option(names = "--exclude", order = 3, paramLabel = "COL,...", description = "Columns to leave out.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--categorical",
            order = 4,
            paramLabel = "COL,...",
            description = "Columns whose numbers are levels or classes.")
    private List<String> categorical = new ArrayList<>();

    /** Applies the flags to the columns of a table. */
    public Roles forColumns(List<String> names) {
        Roles roles = Roles.defaults()
                .withFeatures(split(features, names))
                .withExcluded(split(excluded, names))
                .withCategorical(split(categorical, names));
        return target == null ? roles : roles.withTarget(target);
    }

    boolean namesTarget() {
        return target != null;
    }

    boolean isUsed() {
        return target != null || Stream.of(features, excluded, categorical).anyMatch(names -> !names.isEmpty());
    }

    /** A name that holds a comma is given alone. */
    private static List<String> split(List<String> values, List<String> names) {
        return values.stream()
                .flatMap(value -> names.contains(value)
                        ? Stream.of(value)
                        : Splitter.on(',').trimResults().splitToStream(value))
                .toList();
    }
}
