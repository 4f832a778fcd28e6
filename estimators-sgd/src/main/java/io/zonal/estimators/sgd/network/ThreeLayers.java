package io.zonal.estimators.sgd.network;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * The three-layer network of Chen, Bai, Lee and others: {@code f(x) = sum_j s_j (w_j . h(x))^2}, with fixed signs {@code s}, on the
 * outputs {@code h} of a frozen layer. Those need to span only half the degree of the link. The directions are those of the network's
 * mean gradient outer product.
 */
public record ThreeLayers(Optional<Integer> features, int width, int steps, Core core) implements Estimator {
    private static final int MOST_ROWS = 20_000;
    private static final int MOST_FEATURES = 1200;
    private static final int INSPECTED_ROWS = 1000;

    /** The penalty on the squared weights, which favours a quadratic form of low rank. */
    private static final double WEIGHT_DECAY = 0.02;

    private static final double MOMENTUM = 0.9;

    /** Provides {@code three-layer}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Optional<Integer>> FEATURES = Option.integer(
                        "features", "frozen neurons; auto is enough for all quadratics", 100, 4, 4000)
                .orAuto();
        private static final Option<Integer> WIDTH =
                Option.integer("width", "trained neurons, which square their input", 8, 2, 256);
        private static final Option<Integer> STEPS =
                Option.integer("steps", "steps of gradient descent on all rows", 200, 1, 100_000);

        public Provider() {
            super(
                    "three-layer",
                    "a network that squares combinations of a frozen random layer",
                    Traits.of(),
                    FEATURES,
                    WIDTH,
                    STEPS);
        }

        @Override
        public Estimator create(Options options) {
            return new ThreeLayers(options.get(FEATURES), options.get(WIDTH), options.get(STEPS), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        int d = problem.samples().dimension();
        double enough = 1.2 * d * (d + 1) + 8;
        if (features.isEmpty() && enough > MOST_FEATURES) {
            throw new BadInputException("'three-layer' would need " + Math.round(enough) + " frozen neurons for " + d
                    + " predictors, and stops at " + MOST_FEATURES + "; the option 'features' sets their number");
        }
        Subsample rows = Rows.standardSample(MOST_ROWS, "'three-layer'", problem, core.moments());
        RandomGenerator random = Seeds.generator(problem.seed(), "three-layer");
        Matrix x = rows.inputs();
        FrozenLayer layer = FrozenLayer.drawn(features.orElse((int) enough) / 2, x, random, core);
        Design h = layer.outputs(x, core);
        double[] y = rows.labels().column(0);
        Matrix weights = trained(
                Matrix.of(width, layer.size(), (j, k) -> 0.1 * random.nextGaussian() / Math.sqrt(layer.size())), h, y);

        int some = Math.min(INSPECTED_ROWS, y.length);
        double[][] inputs = h.range(0, some).times(weights.toArray());
        Matrix inOutputs =
                Matrix.of(some, width, (i, j) -> 2 * sign(j) * inputs[j][i]).times(weights);
        double[] residuals = residuals(h.times(weights.toArray()), y);
        return Symmetric.leading(
                        layer.inputGradients(x.firstRows(some), inOutputs, core).times(1 / Math.sqrt(some)),
                        problem,
                        core.algebra())
                .withNote(String.format(
                        Locale.ROOT,
                        "the network leaves %.1f%% of the variance of the training labels",
                        100 * Vectors.dot(residuals, residuals) / y.length));
    }

    /** Descends on a loss that is linear in large residuals, as a square of squares has wild rows. The step falls to 0. */
    private Matrix trained(Matrix start, Design h, double[] y) {
        Matrix weights = start;
        Matrix velocity = start.times(0);
        for (int step = 0; step < steps; step++) {
            double[][] factors = h.times(weights.toArray());
            double[] pulls = Arrays.stream(residuals(factors, y))
                    .map(residual -> residual / Math.sqrt(1 + residual * residual) / y.length)
                    .toArray();
            IntStream.range(0, width)
                    .forEach(j -> Arrays.setAll(factors[j], i -> 2 * sign(j) * factors[j][i] * pulls[i]));
            double[][] descent = weights.times(-WEIGHT_DECAY).toArray();
            h.addTransposed(factors, descent);
            velocity = velocity.times(MOMENTUM).plus(Matrix.ofRows(descent));
            weights = weights.plus(velocity.times(0.1 * Math.min(1, 2 - 2.0 * step / steps)));
        }
        return weights;
    }

    private static double[] residuals(double[][] inputs, double[] y) {
        double[] residuals = y.clone();
        for (int j = 0; j < inputs.length; j++) {
            for (int i = 0; i < y.length; i++) {
                residuals[i] -= sign(j) * inputs[j][i] * inputs[j][i];
            }
        }
        return residuals;
    }

    private static int sign(int neuron) {
        return neuron % 2 == 0 ? 1 : -1;
    }
}
