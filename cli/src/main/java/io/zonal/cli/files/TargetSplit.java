package io.zonal.cli.files;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Splits whole rows into predictors and target, and collects them. */
final class TargetSplit {
    private final int target;
    private final double[] predictors;
    private final TableBuilder builder;

    TargetSplit(List<String> columns, Optional<String> name) {
        target = name.map(columns::indexOf).orElse(columns.size() - 1);
        if (target < 0) {
            throw new BadInputException("there is no column '" + name.orElse("") + "'; the columns are "
                    + columns.stream().limit(30).collect(joining(", ", "", columns.size() > 30 ? ", ..." : "")));
        }
        predictors = new double[columns.size() - 1];
        builder = Table.builder(
                IntStream.range(0, columns.size())
                        .filter(j -> j != target)
                        .mapToObj(columns::get)
                        .toList(),
                columns.get(target));
    }

    /** Returns x1, x2, ..., y: the names of columns that have none. */
    static List<String> defaultNames(int columns) {
        return Stream.concat(Table.numberedFeatures(columns - 1).stream(), Stream.of("y"))
                .toList();
    }

    int target() {
        return target;
    }

    void add(double[] row) {
        builder.add(predictorsOf(row), row[target]);
    }

    /** Adds a row whose target is a class. Its own entry for the target is not read. */
    void add(double[] row, String className) {
        builder.add(predictorsOf(row), className);
    }

    private double[] predictorsOf(double[] row) {
        System.arraycopy(row, 0, predictors, 0, target);
        System.arraycopy(row, target + 1, predictors, target, predictors.length - target);
        return predictors;
    }

    TableBuilder builder() {
        return builder;
    }
}
