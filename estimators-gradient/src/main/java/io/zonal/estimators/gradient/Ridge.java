package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.Spread;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A ridge regression of the last label on the others, with a free intercept.
 *
 * @param loss the mean squared residual, plus the penalty
 */
record Ridge(Matrix slopes, double intercept, double loss) {
    static Ridge fit(Spread spread, IntToDoubleFunction penalty, LinearAlgebra algebra) {
        Matrix joint = spread.covariance();
        int n = joint.rows() - 1;
        double[] cross = Arrays.copyOf(joint.row(n), n);
        double[] slopes = algebra.solve(
                Matrix.of(
                        n,
                        n,
                        (i, j) -> joint.get(Math.max(i, j), Math.min(i, j)) + (i == j ? penalty.applyAsDouble(i) : 0)),
                cross);
        return new Ridge(
                Matrix.ofRows(slopes),
                spread.mean()[n] - Vectors.dot(slopes, spread.mean()),
                joint.get(n, n) - Vectors.dot(slopes, cross));
    }

    /** Returns the variance of the residual on other rows. */
    double error(Spread other) {
        double[] weights = Arrays.copyOf(slopes.row(0), slopes.columns() + 1);
        weights[slopes.columns()] = -1;
        return Vectors.dot(weights, other.covariance().times(weights));
    }
}
