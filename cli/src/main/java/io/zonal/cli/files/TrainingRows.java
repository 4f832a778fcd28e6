package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import io.zonal.api.data.TableBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Splits a sheet into predictors and target. */
final class TrainingRows {
    private TrainingRows() {}

    static Table read(Sheet sheet, Optional<String> targetName) throws IOException {
        List<String> names = sheet.names();
        if (names.size() < 2) {
            throw new BadInputException("found only one column of data; a target and a predictor are needed");
        }
        int target = targetName.map(names::indexOf).orElse(names.size() - 1);
        if (target < 0) {
            throw new BadInputException(
                    "there is no column '" + targetName.orElse("") + "'; the columns are " + TableFiles.listed(names));
        }
        int[] columns =
                IntStream.range(0, names.size()).filter(j -> j != target).toArray();
        TableBuilder builder =
                Table.builder(Arrays.stream(columns).mapToObj(names::get).toList(), names.get(target));
        sheet.rows().ifPresent(builder::expect);
        boolean hasClasses = sheet.holdsText(target);
        double[] x = new double[columns.length];
        sheet.forEach(row -> {
            if (row.isBlank()) {
                return;
            }
            for (int j = 0; j < x.length; j++) {
                x[j] = row.number(columns[j]);
            }
            if (hasClasses && Cells.isClass(row.text(target))) {
                builder.add(x, row.text(target));
            } else {
                builder.add(x, hasClasses ? Double.NaN : row.number(target));
            }
        });
        sheet.warnings().forEach(builder::warn);
        return builder.build();
    }
}
