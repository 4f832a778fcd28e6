package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.SlicedMoments;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import java.util.Arrays;
import java.util.OptionalDouble;

/** The slope of the best linear prediction of {@code y}: {@code Cov(x)^-1 Cov(x, y)}. */
record LeastSquares(Core core) implements Estimator {
    /** Just above the rounding of the moments, as a share of each mean square. */
    private static final double RIDGE = 1e-12;

    @Override
    public Estimate estimate(Problem problem) {
        problem.requireOrderedLabel("'linear'");
        Samples samples = problem.samples();
        int d = samples.dimension();
        SlicedMoments moments = core.moments().sliced(samples, new double[0], false);
        Matrix joint = moments.covariance();
        double[] mean = moments.mean();
        // With no more rows than columns there are many exact fits, and a full ridge picks a stable one.
        double ridge = samples.rows() > d ? RIDGE : 1;
        Matrix covariance = Matrix.of(
                d,
                d,
                (i, j) -> i == j
                        ? joint.get(i, i) * (1 + ridge) + RIDGE * mean[i] * mean[i]
                        : joint.get(Math.max(i, j), Math.min(i, j)));
        double[] slope = core.algebra().solve(covariance, Arrays.copyOf(joint.row(d), d));
        if (!(Vectors.norm(slope) > 0)) {
            throw new BadInputException("the target is exactly uncorrelated with every predictor");
        }
        Estimate estimate = Estimate.of(Subspace.spanning(slope));
        return samples.rows() > d
                ? estimate
                : estimate.withNote("ridge regression, as the rows are too few for least squares");
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double d = problem.samples().dimension();
        return OptionalDouble.of(d * d * (2.0 * problem.samples().rows() + 10 * d));
    }
}
