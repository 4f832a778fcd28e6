package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Category;
import io.zonal.runner.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the cells of a row into predictors, alike for a fit and for a model. */
final class Encoder {
    private final List<Input> inputs;
    private final int[] columns;
    private final int[] starts;
    private final @Nullable Category[] categories;
    private final double[] row;

    /** One column of a sheet: a number, or else a category. */
    record Input(String name, Optional<Category> category) {
        List<String> features() {
            return category.map(Category::features).orElse(List.of(name));
        }
    }

    Encoder(List<Input> inputs, int[] columns) {
        this.inputs = inputs;
        this.columns = columns;
        this.categories =
                inputs.stream().map(input -> input.category().orElse(null)).toArray(Category[]::new);
        this.starts = new int[columns.length + 1];
        for (int k = 0; k < columns.length; k++) {
            starts[k + 1] = starts[k] + inputs.get(k).features().size();
        }
        if (starts[columns.length] > Limits.COLUMNS) {
            throw Limits.exceeded("the coded table", Limits.COLUMNS, "columns");
        }
        this.row = new double[starts[columns.length]];
    }

    /** Returns the columns that a model reads. */
    static List<Input> inputsOf(Model model) {
        Map<String, Category> byFirstFeature = model.categories().stream()
                .collect(Collectors.toMap(category -> category.features().get(0), category -> category));
        List<String> features = model.features();
        List<Input> inputs = new ArrayList<>();
        for (int j = 0;
                j < features.size();
                j += inputs.get(inputs.size() - 1).features().size()) {
            Optional<Category> category = Optional.ofNullable(byFirstFeature.get(features.get(j)));
            inputs.add(new Input(category.map(Category::column).orElse(features.get(j)), category));
        }
        return inputs;
    }

    List<String> features() {
        return inputs.stream().flatMap(input -> input.features().stream()).toList();
    }

    /** Returns the predictors, with NaN for what is missing, in an array that the next call fills again. */
    double[] encode(Sheet.Row cells) {
        for (int k = 0; k < columns.length; k++) {
            Category category = categories[k];
            if (category == null) {
                row[starts[k]] = cells.number(columns[k]);
            } else {
                encode(cells.text(columns[k]), category, starts[k]);
            }
        }
        return row;
    }

    private void encode(String cell, Category category, int start) {
        int level = category.indexOf(cell);
        if (level < 0 && !Cells.isMissing(cell)) {
            throw new BadInputException("'" + category.column() + "' has the level '" + Names.listed(List.of(cell))
                    + "', which the fit never saw");
        }
        Arrays.fill(row, start, start + category.levels().size() - 1, level < 0 ? Double.NaN : 0);
        if (level > 0) {
            row[start + level - 1] = 1;
        }
    }
}
