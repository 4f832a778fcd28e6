package io.zonal.estimators.gradient.query;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.RankTest;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Tyagi and Cevher's active learning. Differences along random directions are noisy linear measurements of the matrix of gradients at
 * some points, whose rank is that of the function. The matrix is recovered by alternating between its two factors.
 */
public record QueryLowRank(Optional<Double> step, int points, LinearAlgebra algebra) implements Estimator {
    /** The directions of all differences are kept, and may take this many numbers. */
    private static final double MOST_CELLS = 1e7;

    private static final int MOST_ROUNDS = 300;

    /** A round that turns the directions by less than this is the last. */
    private static final double SETTLED = 1e-4;

    /** Provides {@code query-low-rank}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> POINTS =
                Option.integer("points", "most points at which to take differences", 100, 1, 100_000);

        public Provider() {
            super(
                    "query-low-rank",
                    "a low-rank matrix of gradients from differences along random directions, with tests of its rank",
                    Traits.of(Trait.NEEDS_ORACLE),
                    Differences.STEP,
                    POINTS);
        }

        @Override
        public Estimator create(Options options) {
            return new QueryLowRank(options.get(Differences.STEP), options.get(POINTS), core().algebra());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Oracle oracle = problem.oracle().orElseThrow();
        int d = problem.samples().dimension();
        int rank = problem.rank();
        long total = (long) Math.min(
                MOST_CELLS / d, (oracle.budget() - Differences.PROBES - QueryRankTests.queries(oracle.budget())) / 2.0);
        if (total < 2L * rank * d || points < rank) {
            throw new BadInputException("rank " + rank + " needs as many 'points', and " + 2L * rank * d
                    + " differences of two queries each; the budget allows " + Math.max(0, total));
        }
        Matrix anchors = problem.samples()
                .subsample((int) Math.min(points, Math.max(6L * rank, total / Math.max(d, 8 * rank))), problem.seed())
                .inputs();
        double h = step.orElseGet(() -> Differences.step(problem));
        int each = (int) (total / anchors.rows());
        RandomGenerator random = Seeds.generator(problem.seed(), "directions");
        List<Differences> measured = Arrays.stream(anchors.toArray())
                .map(x -> Differences.at(x, Matrix.of(each, d, (k, j) -> random.nextGaussian()), h, oracle))
                .toList();
        if (measured.stream().allMatch(set -> Symmetric.sumOfSquares(set.slopes()) == 0)) {
            throw new BadInputException("the function was flat wherever it was queried; raise the option 'step'");
        }
        List<RankTest> tests = QueryRankTests.upTo(rank, problem, h, algebra);
        return Symmetric.leading(recovered(measured, problem).times(1 / Math.sqrt(anchors.rows())), problem, algebra)
                .withRankTests(() -> tests)
                .withNote(String.format(
                        Locale.ROOT,
                        "took %d differences at each of %d points, with a step of %.2g",
                        each,
                        anchors.rows(),
                        h));
    }

    /** Returns the gradient at each point. Random directions are nearly orthogonal, so a scaled gradient step fits the span. */
    private Matrix recovered(List<Differences> measured, Problem problem) {
        Matrix gradients = Matrix.of(measured.size(), problem.samples().dimension(), (i, j) -> 0);
        Matrix span = Symmetric.leading(
                        corrections(measured, gradients), problem.withWarningsTo(warning -> {}), algebra)
                .subspace()
                .basis();
        for (int round = 0; round < MOST_ROUNDS; round++) {
            Matrix within = span;
            Matrix weights = Matrix.ofRows(
                    measured.stream().map(set -> set.fit(within, algebra)).toArray(double[][]::new));
            gradients = weights.times(span);
            Matrix gram = weights.transpose().times(weights);
            Matrix move = algebra.solve(
                            gram.plusDiagonal(1e-9 * gram.trace()),
                            corrections(measured, gradients).transpose().times(weights))
                    .transpose();
            double size = Math.sqrt(Symmetric.sumOfSquares(move));
            if (size < SETTLED) {
                break;
            }
            span = Subspace.spanning(span.plus(move.times(0.5 / Math.max(1, size))))
                    .basis();
        }
        return gradients;
    }

    /** Returns, for each point, the mean of its directions times their residuals. */
    private static Matrix corrections(List<Differences> measured, Matrix gradients) {
        return Matrix.ofRows(IntStream.range(0, measured.size())
                .mapToObj(i -> Matrix.ofRows(measured.get(i).residuals(gradients.row(i)))
                        .times(measured.get(i).directions())
                        .times(1.0 / measured.get(i).directions().rows())
                        .row(0))
                .toArray(double[][]::new));
    }
}
