package io.zonal.estimators.spectral.passing;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Symmetric;
import io.zonal.toolkit.scatter.Ellipticity;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** Message passing that learns the law of the label as it goes. It runs from several rough shapes, and keeps the likeliest. */
public record BlindMessagePassing(int steps, Core core) implements Estimator {
    private static final int SLICES = 32;
    private static final double DAMPING = 0.4;

    /** Beyond this many rows for each predictor, refining a moment does as well. */
    private static final int USEFUL_ROWS_PER_PREDICTOR = 12;

    /** Message passing is exact only for many predictors. */
    private static final int FEWEST_PREDICTORS = 20;

    private static final int MOST_ROWS_PER_PREDICTOR = 50;

    /** Up to its sign, a link with a generative exponent of 1 or 2 rises, or is a valley or a ridge. */
    private static final List<ToDoubleFunction<double[]>> OF_ONE_INDEX =
            List.of(z -> z[0], z -> z[0] * z[0], z -> -z[0] * z[0]);

    private static final List<ToDoubleFunction<double[]>> OF_TWO_INDICES = List.of(
            z -> z[0] * z[1],
            z -> Vectors.dot(z, z),
            z -> -Vectors.dot(z, z),
            z -> z[0] + z[0] * z[1],
            z -> 1.5 * z[0] + z[1] * z[1],
            z -> 1.5 * z[0] - z[1] * z[1]);

    /** Provides {@code blind-amp}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> STEPS =
                Option.integer("steps", "most rounds from each shape", 80, 1, 100_000);

        public Provider() {
            super(
                    "blind-amp",
                    "approximate message passing that learns the link as it goes",
                    Traits.of(Trait.AUTO_CANDIDATE, Trait.NEEDS_ALL_ROWS).upToRank(2),
                    STEPS);
        }

        @Override
        public Estimator create(Options options) {
            return new BlindMessagePassing(options.get(STEPS), core());
        }
    }

    private record Run(Matrix estimate, double logLikelihood) {}

    @Override
    public Estimate estimate(Problem problem) {
        int d = problem.samples().dimension();
        Subsample rows = Rows.standardSample(mostRows(d), "'blind-amp'", problem, core.moments());
        double[] labels = rows.labels().column(0);
        Slices slices = Slices.of(Arrays.stream(labels).sorted().toArray(), SLICES);
        int[] sliced = Arrays.stream(labels).mapToInt(slices::indexOf).toArray();
        Design x = core.regressions().design(rows.inputs());
        IndexGrid grid = new IndexGrid(problem.rank());
        List<ToDoubleFunction<double[]>> shapes = shapes(problem);
        List<Run> runs = Parallel.map(core, shapes.size(), k -> {
            LearnedLikelihood likelihood = new LearnedLikelihood(grid, sliced, shapes.get(k), core);
            Messages messages = new Messages(
                    x,
                    Subspace.random(problem.rank(), d, Seeds.generator(Seeds.derive(problem.seed(), k), "amp")),
                    new Messages.Settings(1, DAMPING, 0.5 * grid.spacing * grid.spacing, x.rows()),
                    core.algebra());
            boolean settled = false;
            for (int round = 0; round < steps && !settled; round++) {
                settled = messages.pass(likelihood) && likelihood.hasLearnt();
            }
            return new Run(messages.estimate(), likelihood.logLikelihood());
        });
        return Symmetric.leading(
                Collections.max(runs, Comparator.comparingDouble(Run::logLikelihood)).estimate,
                problem,
                core.algebra());
    }

    private static int mostRows(int dimension) {
        return Math.max(5000, MOST_ROWS_PER_PREDICTOR * dimension);
    }

    private static List<ToDoubleFunction<double[]>> shapes(Problem problem) {
        return problem.rank() == 1 ? OF_ONE_INDEX : OF_TWO_INDICES;
    }

    @Override
    public boolean suits(Problem problem) {
        int d = problem.samples().dimension();
        return d >= FEWEST_PREDICTORS
                && problem.samples().rows() <= (long) USEFUL_ROWS_PER_PREDICTOR * d
                && problem.classes() <= 2
                && !Ellipticity.isFar(problem, core);
    }

    @Override
    public OptionalDouble work(Problem problem) {
        int d = problem.samples().dimension();
        double perRow = 20.0 * d * problem.rank() + (problem.rank() == 1 ? 4e4 : 2e5);
        return OptionalDouble.of(perRow
                * steps
                * shapes(problem).size()
                * Math.min(problem.samples().rows(), mostRows(d)));
    }
}
