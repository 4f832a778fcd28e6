package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Moments;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.CoreEstimatorProvider;
import io.zonal.toolkit.Rows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * Plan and Vershynin's estimator: the {@code u} that maximises {@code u . mean(y x)} under {@code |u|_2 <= 1} and
 * {@code |u|_1 <= sqrt(s)}. That is the mean, soft-thresholded until the second constraint holds.
 */
record SparseLinear(Optional<Integer> sparsity, Moments moments) implements Estimator {
    /** Provides {@code sparse-linear}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Optional<Integer>> SPARSITY = Option.integer(
                        "sparsity", "s, about the number of predictors that matter", 1, 1, 100_000)
                .orAuto();

        public Provider() {
            super(
                    "sparse-linear",
                    "the direction with few predictors that correlates most with y",
                    Traits.of(Trait.NEEDS_UNROTATED, Trait.HANDLES_WIDE).upToRank(1),
                    SPARSITY);
        }

        @Override
        public Estimator create(Options options) {
            return new SparseLinear(options.get(SPARSITY), core().moments());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Samples samples = Rows.withStandardLabel("'sparse-linear'", problem, moments);
        double[] mean = moments.cross(samples).row(0);
        double largest = Arrays.stream(mean).map(Math::abs).max().orElseThrow();
        if (!(largest > 0)) {
            throw new BadInputException("the target is exactly uncorrelated with every predictor");
        }
        double threshold =
                sparsity.map(s -> constrained(mean, s, largest)).orElseGet(() -> chosen(mean, samples, largest));
        double[] direction = shrunk(mean, threshold);
        return Estimate.of(Subspace.spanning(direction))
                .withNote("kept " + nonzero(direction) + " of " + mean.length + " predictors");
    }

    private static double constrained(double[] mean, int s, double largest) {
        double low = 0;
        double high = largest * (1 - 1e-9);
        while (high - low > 1e-12 * largest) {
            double middle = (low + high) / 2;
            if (Arrays.stream(Vectors.unit(shrunk(mean, middle))).map(Math::abs).sum() > Math.sqrt(s)) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** By Stein's lemma, {@code u . mean - noise * nonzero(u)} estimates the product of {@code u} with the true mean. */
    private double chosen(double[] mean, Samples samples, double largest) {
        double noise = moments.meanLabels(samples.withLabels(1, (y, r, result) -> result[0] = y[0] * y[0] * r * r))[0]
                / mean.length
                / samples.totalWeight();
        return DoubleStream.iterate(
                        0,
                        threshold -> threshold < largest && threshold * threshold < 25 * noise,
                        threshold -> threshold + Math.sqrt(noise) / 4)
                .boxed()
                .max(Comparator.comparingDouble(threshold -> {
                    double[] u = shrunk(mean, threshold);
                    return (Vectors.dot(u, mean) - noise * nonzero(u)) / Vectors.norm(u);
                }))
                .orElseThrow();
    }

    private static double[] shrunk(double[] vector, double threshold) {
        return Arrays.stream(vector)
                .map(value -> Math.copySign(Math.max(0, Math.abs(value) - threshold), value))
                .toArray();
    }

    private static int nonzero(double[] vector) {
        return (int) Arrays.stream(vector).filter(value -> value != 0).count();
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of(
                10.0 * problem.samples().rows() * problem.samples().dimension());
    }
}
