package io.zonal.diagnostics.columns;

import io.zonal.api.Vectors;
import io.zonal.model.IndexModel;
import io.zonal.model.Scorecard;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A model's prediction for one row, as a function of some of its columns. The rest of the row is summed only once. */
final class VariedRow {
    private final IndexModel model;
    private final List<Optional<Scorecard>> cards;
    private final double[] rest;
    private final double offset;

    /** Takes the row's indices, the scorecards of those columns, and their present values. */
    VariedRow(IndexModel model, double[] indices, double offset, List<Optional<Scorecard>> cards, double[] values) {
        this.model = model;
        this.cards = cards;
        this.offset = offset;
        this.rest = indices.clone();
        Vectors.addScaled(rest, -1, withPoints(new double[indices.length], values));
    }

    static List<Optional<Scorecard>> cards(IndexModel model, int[] columns) {
        return Arrays.stream(columns).mapToObj(model.indices()::of).toList();
    }

    private double[] withPoints(double[] indices, double[] values) {
        for (int k = 0; k < values.length; k++) {
            if (cards.get(k).isPresent()) {
                cards.get(k).get().addTo(indices, values[k]);
            }
        }
        return indices;
    }

    double[] at(double[] values) {
        return model.atIndices(withPoints(rest.clone(), values), offset);
    }
}
