package io.zonal.estimators.gradient.query;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Active learning: the leading directions of an oracle's gradients, by central differences at some of the rows. */
public record QueryGradient(Optional<Double> step, int points, LinearAlgebra algebra) implements Estimator {

    /** Provides {@code query-gradient}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> POINTS = Option.integer(
                "points", "most points at which to take a gradient, at 2 d queries each", 1000, 1, 100_000);

        public Provider() {
            super(
                    "query-gradient",
                    "finite differences of a function that can be queried",
                    Traits.of(Trait.NEEDS_ORACLE),
                    Differences.STEP,
                    POINTS);
        }

        @Override
        public Estimator create(Options options) {
            return new QueryGradient(options.get(Differences.STEP), options.get(POINTS), core().algebra());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Oracle oracle = problem.oracle().orElseThrow();
        int d = problem.samples().dimension();
        int probes = step.isPresent() ? 0 : Differences.PROBES;
        int count = (int) Math.min(points, (oracle.budget() - probes) / (2L * d));
        if (count < problem.rank()) {
            throw new BadInputException("rank " + problem.rank() + " needs as many 'points', and so "
                    + (2L * d * problem.rank() + probes) + " queries; the budget is " + oracle.budget());
        }
        Matrix anchors = problem.samples().subsample(count, problem.seed()).inputs();
        double h = step.orElseGet(() -> Differences.step(problem));
        Matrix gradients = gradients(oracle, anchors.toArray(), h, Seeds.generator(problem.seed(), "signs"));
        if (Arrays.stream(gradients.toArray()).allMatch(gradient -> Vectors.norm(gradient) == 0)) {
            throw new BadInputException("the function was flat wherever it was queried; raise the option 'step'");
        }
        return Symmetric.leading(gradients.times(1 / Math.sqrt(anchors.rows())), problem, algebra)
                .withNote(String.format(
                        Locale.ROOT, "made %d queries, with a step of %.2g", 2L * d * anchors.rows() + probes, h));
    }

    /**
     * Takes the differences along a basis of cosines with random signs. Each moves every index a little, so one step suits a
     * function of a few predictors as well as one of all.
     */
    private static Matrix gradients(Oracle oracle, double[][] anchors, double h, RandomGenerator random) {
        int d = anchors[0].length;
        double[] signs = random.ints(d, 0, 2)
                .mapToDouble(bit -> (2 * bit - 1) * Math.sqrt(2.0 / d))
                .toArray();
        double[][] gradients = new double[anchors.length][d];
        for (int k = 0; k < d; k++) {
            double frequency = Math.PI * (k + 0.5) / d;
            double[] along = IntStream.range(0, d)
                    .mapToDouble(j -> signs[j] * Math.cos(frequency * (j + 0.5)))
                    .toArray();
            for (int i = 0; i < anchors.length; i++) {
                Vectors.addScaled(gradients[i], Differences.slope(anchors[i], along, h, oracle), along);
            }
        }
        return Matrix.ofRows(gradients);
    }
}
