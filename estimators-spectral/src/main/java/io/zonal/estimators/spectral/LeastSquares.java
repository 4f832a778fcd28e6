package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.SlicedMoments;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Rows;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The slope of the best linear prediction of {@code y}: {@code Cov(x)^-1 Cov(x, y)}. */
record LeastSquares(Core core) implements Estimator {
    /** Just above the rounding of the moments, as a share of each mean square. */
    private static final double RIDGE = 1e-12;

    /** Provides {@code linear}. */
    public static final class Provider extends CoreEstimatorProvider {
        public Provider() {
            super(
                    "linear",
                    "the slope of least squares",
                    Traits.of(Trait.EQUIVARIANT, Trait.AUTO_CANDIDATE, Trait.HANDLES_WIDE, Trait.TAKES_WEIGHTS)
                            .upToRank(1));
        }

        @Override
        public Estimator create(Options options) {
            return new LeastSquares(core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Rows.requireOrderedLabel("'linear'", problem);
        Samples samples = problem.samples();
        boolean wide = samples.rows() <= samples.dimension();
        double[] slope = slope(samples);
        if (!(Vectors.norm(slope) > 0)) {
            throw new BadInputException("the target is exactly uncorrelated with every predictor");
        }
        Estimate estimate = Estimate.of(Subspace.spanning(slope));
        return wide
                ? estimate.withNote(
                        "ridge regression, as the rows are too few for least squares; 'sparse-linear' may do better")
                : estimate;
    }

    double[] slope(Samples samples) {
        return samples.rows() > samples.dimension()
                ? exact(samples)
                : ridged(samples.subsample(samples.dimension(), 0));
    }

    private double[] exact(Samples samples) {
        int d = samples.dimension();
        SlicedMoments moments = core.moments().sliced(samples, new double[0], false);
        Matrix joint = moments.covariance();
        double[] mean = moments.mean();
        Matrix covariance = Matrix.of(
                d,
                d,
                (i, j) -> i == j
                        ? joint.get(i, i) * (1 + RIDGE) + RIDGE * mean[i] * mean[i]
                        : joint.get(Math.max(i, j), Math.min(i, j)));
        return core.algebra().solve(covariance, Arrays.copyOf(joint.row(d), d));
    }

    /** Of the many exact fits, a ridge as large as the mean variance picks a stable one: {@code X' (X X' + ridge)^-1 y}. */
    private double[] ridged(Subsample rows) {
        RowGroups weighted = RowGroups.of(rows);
        UnaryOperator<double[]> scaled = values -> {
            double mean = weighted.mean(values);
            return IntStream.range(0, values.length)
                    .mapToDouble(i -> Math.sqrt(weighted.tags().weight(i)) * (values[i] - mean))
                    .toArray();
        };
        double[][] columns =
                Arrays.stream(rows.inputs().transpose().toArray()).map(scaled).toArray(double[][]::new);
        Matrix transpose = Matrix.ofRows(columns);
        Matrix products = core.regressions().gram(transpose);
        return transpose.times(core.algebra()
                .solve(
                        products.plusDiagonal(products.trace() / columns.length),
                        scaled.apply(rows.labels().column(0))));
    }

    static double[] centred(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(values).map(value -> value - mean).toArray();
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double d = problem.samples().dimension();
        double m = (double) problem.samples().rows();
        return OptionalDouble.of(Math.pow(Math.min(m, d), 2) * (2 * Math.max(m, d) + 10 * Math.min(m, d)));
    }
}
