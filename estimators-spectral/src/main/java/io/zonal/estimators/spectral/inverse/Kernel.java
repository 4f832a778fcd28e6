package io.zonal.estimators.spectral.inverse;

import io.zonal.api.Matrix;
import java.util.function.ToDoubleFunction;

/**
 * The matrix whose leading eigenvectors an estimator reports.
 *
 * @param matrix that matrix, for whitened predictors
 * @param statistic the evidence, per row, of signal in the span of some orthonormal rows
 */
record Kernel(Matrix matrix, ToDoubleFunction<Matrix> statistic) {
    /** Takes the sum of the eigenvalues that are left as the statistic. */
    static Kernel of(Matrix matrix) {
        return new Kernel(matrix, rest -> within(rest, matrix).trace());
    }

    static Matrix within(Matrix rows, Matrix matrix) {
        return rows.times(matrix).times(rows.transpose());
    }
}
