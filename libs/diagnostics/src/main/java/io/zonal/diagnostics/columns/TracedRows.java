package io.zonal.diagnostics.columns;

import io.zonal.api.Vectors;
import io.zonal.model.PenalisedModel;
import io.zonal.model.penalised.FoldModel;
import io.zonal.model.penalised.Outcome;
import io.zonal.model.penalised.RowSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows at which a column is varied, with a predictor and those of its folds. */
final class TracedRows {

    private static final int MOST_ROWS = 600;

    final RowSet rows;

    /** The predictor, and then that of each fold. */
    final List<PenalisedModel> models;

    /** The predictor's mean prediction. */
    final double[] overall;

    /** Each row's share of the weight. */
    final double[] shares;

    /** For each model and row. */
    private final List<double[][]> sums;

    TracedRows(Outcome outcome) {
        this.rows = outcome.rows().where(row -> true, MOST_ROWS);
        this.models = Stream.concat(
                        Stream.of(outcome.model()), outcome.folds().stream().map(FoldModel::model))
                .toList();
        this.sums = models.stream()
                .map(model -> IntStream.range(0, rows.count())
                        .mapToObj(i -> model.sums(rows.inputs(i)))
                        .toArray(double[][]::new))
                .toList();
        this.shares = Vectors.scaled(
                1 / rows.groups().totalWeight(),
                IntStream.range(0, rows.count())
                        .mapToDouble(rows.tags()::weight)
                        .toArray());
        this.overall = new double[outcome.model().at(rows.inputs(0)).length];
        for (int i = 0; i < rows.count(); i++) {
            Vectors.addScaled(overall, shares[i], outcome.model().atSums(sums.get(0)[i]));
        }
    }

    /** Returns each row's prediction by one of the models, as a function of some inputs. */
    IntFunction<VariedRow> varying(int model, int[] inputs) {
        UnaryOperator<double[]> part = models.get(model).partOf(inputs);
        return row -> new VariedRow(models.get(model), sums.get(model)[row], part, rows.inputs(row, inputs));
    }
}
