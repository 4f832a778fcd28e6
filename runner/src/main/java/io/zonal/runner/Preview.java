package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.diagnostics.PlottedRows;

/** Up to 2,000 rows of a fit, chosen at random, as a plot needs them. Each matrix has one row for each of them. */
public final class Preview {
    private final PlottedRows rows;

    Preview(PlottedRows rows) {
        this.rows = rows;
    }

    /** Returns the indices, with mean 0 and variance 1. A lone one is followed by that of an unrelated direction. */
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
}
