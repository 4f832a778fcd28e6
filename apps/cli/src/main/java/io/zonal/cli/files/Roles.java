package io.zonal.cli.files;

import com.google.common.base.Splitter;
import io.zonal.api.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which columns are used, and how. */
public final class Roles {
    @Option(
            names = "--target",
            order = 1,
            paramLabel = "COL",
            description = "The column to explain. Default: the last.")
    @Nullable
    String target;

    @Option(
            names = "--features",
            order = 2,
            paramLabel = "COL,...",
            description = "The predictors. Default: all but identifiers and dates.")
    List<String> features = new ArrayList<>();

    @Option(names = "--exclude", order = 3, paramLabel = "COL,...", description = "Columns to leave out.")
    List<String> excluded = new ArrayList<>();

    @Option(
            names = "--categorical",
            order = 4,
            paramLabel = "COL,...",
            description = "Columns whose numbers are levels or classes.")
    List<String> categorical = new ArrayList<>();

    /** The position of the target, those of the predictors, and among all columns those that the user asked for or called categorical. */
    public record Cast(int target, List<Integer> predictors, Set<Integer> chosen, Set<Integer> categorical) {}

    /** Applies the flags to the columns of a table. */
    public Cast cast(List<String> names) {
        Set<Integer> left = positions(excluded, names);
        Set<Integer> chosen = positions(features, names);
        int label = target != null
                ? Names.position(target, names)
                : IntStream.range(0, names.size())
                        .filter(j -> !left.contains(j))
                        .max()
                        .orElse(0);
        if (chosen.contains(label) || left.contains(label)) {
            throw new BadInputException("'" + names.get(label) + "' is the target, so it cannot be "
                    + (chosen.contains(label) ? "among --features" : "excluded") + "; see --target");
        }
        return new Cast(
                label,
                IntStream.range(0, names.size())
                        .filter(j -> j != label && !left.contains(j) && (chosen.isEmpty() || chosen.contains(j)))
                        .boxed()
                        .toList(),
                chosen,
                positions(categorical, names));
    }

    /** Returns whether the user named the target. */
    public boolean namesTarget() {
        return target != null;
    }

    /** Returns whether any flag was given. */
    public boolean isUsed() {
        return target != null || Stream.of(features, excluded, categorical).anyMatch(names -> !names.isEmpty());
    }

    /** Returns the positions of the columns in the values of a flag. A name that holds a comma is given alone. */
    private static Set<Integer> positions(List<String> values, List<String> names) {
        return values.stream()
                .flatMap(value -> names.contains(value)
                        ? Stream.of(value)
                        : Splitter.on(',').trimResults().splitToStream(value))
                .map(name -> Names.position(name, names))
                .collect(Collectors.toSet());
    }
}
