package io.zonal.estimators.spectral.inverse;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.List;

/**
 * The eigenpairs of a method's kernel, by descending size.
 *
 * @param data what it was computed from
 * @param kernel the kernel
 * @param values its eigenvalues
 * @param vectors its eigenvectors, one per row, for whitened predictors
 */
record Decomposition(Whitened data, Kernel kernel, List<Double> values, Matrix vectors) {
    static Decomposition of(InverseMethod method, Samples samples, double[] cuts, Core core) {
        Whitened data = Whitened.of(samples, cuts, method.needsCovariances(), core);
        if (data.dimension() == 0) {
            throw new BadInputException("every predictor is constant");
        }
        Kernel kernel = method.kernel(data, core);
        Symmetric.BySize pairs = Symmetric.bySize(kernel.matrix(), core.algebra());
        return new Decomposition(data, kernel, pairs.values(), pairs.vectors());
    }

    /** Returns the eigenvectors as loadings on the predictors. Their indices are uncorrelated. */
    Matrix directions() {
        return vectors.times(data.whitener());
    }

    /** Returns the evidence against a rank being enough. */
    double statistic(int rank) {
        int d = values.size();
        return data.rows() * kernel.statistic().applyAsDouble(vectors.block(rank, Math.max(0, d - rank), 0, d));
    }
}
