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

    void add(double[] row) {
        System.arraycopy(row, 0, predictors, 0, target);
        System.arraycopy(row, target + 1, predictors, target, predictors.length - target);
        builder.add(predictors, row[target]);
    }

    TableBuilder builder() {
        return builder;
    }
}
