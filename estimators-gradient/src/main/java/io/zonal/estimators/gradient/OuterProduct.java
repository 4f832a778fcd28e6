package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.spi.Estimate;

/**
 * The eigenpairs of the mean outer product of some gradients.
 *
 * @param pairs those eigenpairs
 */
record OuterProduct(Eigenpairs pairs) {
    /** Takes one gradient per row. */
    static OuterProduct of(Matrix gradients, Core core) {
        Matrix sum = core.regressions().gram(gradients);
        if (!(sum.trace() > 0)) {
            throw new BadInputException(
                    "the target is constant near every row, so it has no gradients to go by; try 'sir'");
        }
        return new OuterProduct(core.algebra().eigen(sum.times(1.0 / gradients.rows())));
    }

    /** Returns the map whose distances stretch each eigenvector by a function of its place and its eigenvalue's share of the largest. */
    Matrix metric(Stretch stretch) {
        double[] values = pairs.values();
        return Matrix.of(
                values.length,
                values.length,
                (k, j) -> stretch.of(k, Math.max(0, values[k] / values[0]))
                        * pairs.vectors().get(k, j));
    }

    interface Stretch {
        double of(int place, double share);
    }

    Estimate leading(int rank) {
        return Estimate.of(Subspace.spanning(pairs.vectors().firstRows(rank))).withEigenvalues(pairs.values());
    }
}
