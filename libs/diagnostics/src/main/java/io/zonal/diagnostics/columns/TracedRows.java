package io.zonal.diagnostics.columns;

import io.zonal.api.Vectors;
import io.zonal.model.IndexModel;
import io.zonal.model.Scorecard;
import io.zonal.validation.FoldModel;
import io.zonal.validation.RowSet;
import io.zonal.validation.TestedModel;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows at which a column is varied, with a model and those of its folds. */
public final class TracedRows {

    private static final int MOST_ROWS = 600;

    final TestedModel tested;
    final RowSet rows;

    /** The model, and then that of each fold. */
    final List<IndexModel> models;

    /** The model's mean prediction. */
    final double[] overall;

    /** Each row's share of the weight. */
    final double[] shares;

    /** For each model and row. */
    final List<double[][]> indices;

    /** Takes the first rows of a model. */
    public TracedRows(TestedModel tested) {
        this.tested = tested;
        this.rows = tested.rows().first(MOST_ROWS);
        this.models = Stream.concat(
                        Stream.of(tested.model()), tested.folds().stream().map(FoldModel::model))
                .toList();
        this.indices = models.stream()
                .map(model -> IntStream.range(0, rows.count())
                        .mapToObj(i -> model.indices().at(rows.row(i)))
                        .toArray(double[][]::new))
                .toList();
        this.shares = Vectors.scaled(
                1 / rows.groups().totalWeight(),
                IntStream.range(0, rows.count())
                        .mapToDouble(rows.tags()::weight)
                        .toArray());
        this.overall = new double[tested.model().at(rows.row(0), 0).length];
        for (int i = 0; i < rows.count(); i++) {
            Vectors.addScaled(
                    overall,
                    shares[i],
                    tested.model().atIndices(indices.get(0)[i], rows.tags().offset(i)));
        }
    }

    /** Returns each row's prediction by one of the models, as a function of some columns. */
    IntFunction<VariedRow> varying(int model, int[] columns) {
        List<Optional<Scorecard>> cards = VariedRow.cards(models.get(model), columns);
        return row -> new VariedRow(
                models.get(model), indices.get(model)[row], rows.tags().offset(row), cards, rows.row(row, columns));
    }
}
