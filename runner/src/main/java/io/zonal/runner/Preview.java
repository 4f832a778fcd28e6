package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.diagnostics.PlottedRows;
import io.zonal.diagnostics.columns.IndexCurves;
import io.zonal.model.IndexModel;
import io.zonal.validation.HeldOutRows;
import java.util.List;
import java.util.Optional;

/** Up to 2,000 rows of a fit, chosen at random, as a plot needs them. Each matrix has one row for each of them. */
public final class Preview {
    static final int MOST_CURVES = 48;

    private final List<IndexCurve> curves;
    private final IndexModel model;
    private final PlottedRows rows;
    private final double[] heldOutLabels;
    private final Matrix heldOutPredictions;

    Preview(IndexModel model, PlottedRows rows, Optional<HeldOutRows> held, List<IndexCurves.Curve> curves) {
        this.model = model;
        this.curves = curves.stream().map(IndexCurve::new).toList();
        Optional<HeldOutRows> some = held.map(all -> all.first(PlottedRows.MOST_ROWS));
        this.heldOutLabels = some.map(first -> first.rows().labels()).orElse(new double[0]);
        this.heldOutPredictions = some.map(HeldOutRows::predicted).orElse(Matrix.ofRows());
        this.rows = rows;
    }

    /** Returns the model's indices. A lone one is followed by that of an unrelated direction. */
    public Matrix indices() {
        return rows.indices();
    }

    /** Returns the target, or the position of each row's class. */
    public double[] labels() {
        return rows.labels().column(0);
    }

    /** Returns the model's mean, or the probability that it gives to each class. */
    public Matrix fitted() {
        return rows.fitted();
    }

    /** Returns the target, or the class's position, of up to as many rows that were held out; none if none could be. */
    public double[] heldOutLabels() {
        return heldOutLabels.clone();
    }

    /** Returns what a model that had not seen each of those rows gave for it, as {@link #fitted} does. */
    public Matrix heldOutPredictions() {
        return heldOutPredictions;
    }

    /** Returns the points of up to 48 columns, those that add most to an index first. */
    public List<IndexCurve> curves() {
        return curves;
    }

    /** Returns what {@link #fitted} would at some values of the first indices, with the others at their bases and no offset. */
    public double[] link(double... first) {
        double[] indices = model.indices().bases().row(0);
        System.arraycopy(first, 0, indices, 0, first.length);
        return model.atIndices(indices, 0);
    }
}
