package io.zonal.core.simd.algebra;

import io.zonal.api.Matrix;
import io.zonal.api.core.Eigenpairs;

/** Eigenpairs, in descending order. */
record Pairs(Matrix valueRow, Matrix vectors, boolean converged) implements Eigenpairs {
    @Override
    public double[] values() {
        return valueRow.row(0);
    }
}
