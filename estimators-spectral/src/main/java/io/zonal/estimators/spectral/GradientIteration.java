package io.zonal.estimators.spectral;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Moments;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Split;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Dudeja and Hsu's iteration: {@code w} becomes the normalised gradient of {@code F_l(w) = mean(y He_l(w . x))}. It runs
 * for each degree {@code l}, from a few starts, and keeps the direction whose polynomial fits held-out rows best.
 */
record GradientIteration(Optional<Integer> degree, int steps, int starts, Moments moments) implements Estimator {
    private static final int HIGHEST_DEGREE = 6;

    /** Provides {@code gradient-iteration}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Optional<Integer>> DEGREE = Option.integer(
                        "degree",
                        "the information exponent; auto tries 1 to " + HIGHEST_DEGREE,
                        1,
                        1,
                        Unfolding.MAX_DEGREE)
                .orAuto();
        private static final Option<Integer> STEPS = Option.integer("steps", "steps from each start", 20, 1, 1000);
        private static final Option<Integer> STARTS =
                Option.integer("starts", "random starts at each degree", 16, 1, 256);

        public Provider() {
            super(
                    "gradient-iteration",
                    "iterates the gradient of the label's correlation with a Hermite polynomial",
                    Traits.of().upToRank(1),
                    DEGREE,
                    STEPS,
                    STARTS);
        }

        @Override
        public Estimator create(Options options) {
            return new GradientIteration(
                    options.get(DEGREE), options.get(STEPS), options.get(STARTS), core().moments());
        }
    }

    private record Candidate(int degree, Matrix direction, double fit) {}

    @Override
    public Estimate estimate(Problem problem) {
        Samples all = Rows.standardised("'gradient-iteration'", problem, moments);
        Split split = Split.of(all, problem.seed(), "'gradient-iteration'");
        RandomGenerator random = Seeds.generator(problem.seed(), "starts");
        Matrix first = Matrix.ofRows(Stream.generate(() -> Vectors.unit(Vectors.gaussian(all.dimension(), random)))
                .limit(starts)
                .toArray(double[][]::new));
        Candidate best = IntStream.rangeClosed(degree.orElse(1), degree.orElse(HIGHEST_DEGREE))
                .boxed()
                .flatMap(l -> Arrays.stream(
                                iterate(split.training(), l, first, steps).toArray())
                        .map(Matrix::ofRows)
                        .map(w -> new Candidate(l, w, fit(split.held(), l, w))))
                .max(Comparator.comparingDouble(Candidate::fit))
                .orElseThrow();
        if (best.fit() < 4) {
            problem.warn("no direction fitted the held-out rows clearly; add rows, or raise the option 'starts'");
        }
        return Estimate.of(Subspace.spanning(iterate(all, best.degree(), best.direction(), 1)))
                .withNote("iterated at degree " + best.degree());
    }

    private Matrix iterate(Samples samples, int l, Matrix start, int count) {
        Matrix directions = start;
        for (int step = 0; step < (l == 1 ? 1 : count); step++) {
            directions = Matrix.ofRows(
                    Arrays.stream(gradients(samples, l, directions).toArray())
                            .map(Vectors::unit)
                            .toArray(double[][]::new));
        }
        return directions;
    }

    /** Returns the gradient of {@code F_l} at each row of {@code directions}. */
    Matrix gradients(Samples samples, int l, Matrix directions) {
        return moments.cross(samples.withIndices(directions)
                .withLabels(
                        directions.rows(),
                        (labels, radius, result) -> Arrays.setAll(
                                result, k -> labels[0] * Math.sqrt(l) * Hermite.value(l - 1, labels[1 + k]))));
    }

    /** Returns {@code |F_l|} in standard errors, which no single far row can make large. */
    private double fit(Samples held, int l, Matrix direction) {
        double[] means = moments.meanLabels(held.withIndices(direction).withLabels(2, (labels, radius, result) -> {
            result[0] = labels[0] * Hermite.value(l, labels[1]);
            result[1] = result[0] * result[0];
        }));
        return Math.abs(means[0]) / Math.sqrt(means[1] / held.totalWeight());
    }
}
