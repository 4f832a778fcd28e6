package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import java.util.OptionalDouble;

/** The slope of the best linear prediction of {@code y}: {@code Cov(x)^-1 Cov(x, y)}. */
record LeastSquares(Core core) implements Estimator {
    /** Just above the rounding of moments in floats, as a share of each variance. */
    private static final double RIDGE = 1e-6;

    @Override
    public Estimate estimate(Problem problem) {
        Samples samples = problem.samples();
        int d = samples.dimension();
        Moments moments = core.moments();
        Spread label = moments.ofLabels(samples);
        double centre = label.mean()[0];
        double deviation = Math.sqrt(label.covariance().get(0, 0));
        // Moments are summed in floats, so the radius is brought to about 1 first.
        double unit = moments.ofLabels(samples.withLabels(1, (y, r, result) -> result[0] = r))
                .mean()[0];
        double[] mean = moments.first(samples.withLabels(1, (y, r, result) -> result[0] = r / unit));
        double[] cross = moments.first(samples.withLabels(
                1, (y, r, result) -> result[0] = deviation > 0 ? r / unit * (y[0] - centre) / deviation : 0));
        Matrix second = moments.second(samples.withLabels(1, (y, r, result) -> result[0] = (r / unit) * (r / unit)));
        // With no more rows than columns there are many exact fits, and a full ridge picks a stable one.
        double ridge = samples.rows() > d ? RIDGE : 1;
        Matrix covariance = Matrix.of(
                d,
                d,
                (i, j) -> second.get(i, j)
                        - mean[i] * mean[j]
                        + (i == j ? ridge * Math.max(second.get(i, i), Float.MIN_NORMAL) : 0));
        double[] slope = core.algebra().solve(covariance, cross);
        if (!(Vectors.norm(slope) > 0)) {
            throw new BadInputException("the target is exactly uncorrelated with every predictor");
        }
        return Estimate.of(Subspace.spanning(slope));
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double d = problem.samples().dimension();
        return OptionalDouble.of(d * d * ((double) problem.samples().rows() + 200 * d));
    }
}
