package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.polynomials.Counting;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The subspace of highest likelihood in a net over all subspaces. It needs the fewest rows that any method could, up to a constant, and
 * time that is exponential in {@code r (d - r)}. The likelihood is that of the label's slice given the cell of the indices, so the link
 * may be unknown. Every subspace is spanned by {@code [I | A]}, in some order of the columns, with no entry of {@code A} above 1 in
 * size; the net is a grid of those entries.
 */
record NetSearch(int levels, Core core) implements Estimator {
    private static final int MOST_ROWS = 2000;

    /** Subspaces times rows: about a minute of one core. */
    private static final double MOST_TRIALS = 3e9;

    /** The net is laid again around its best point, at half the spacing, this many times. */
    private static final int ZOOMS = 6;

    /** Provides {@code net}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> LEVELS =
                Option.integer("levels", "values of each free entry in the net", 5, 2, 101);

        public Provider() {
            super(
                    "net",
                    "the likeliest subspace in a net over all of them, for few predictors",
                    Traits.of().upToRank(3),
                    LEVELS);
        }

        @Override
        public Estimator create(Options options) {
            return new NetSearch(options.get(LEVELS), core());
        }
    }

    private record Tried(Matrix spanning, double logLikelihood) {}

    @Override
    public Estimate estimate(Problem problem) {
        int d = problem.samples().dimension();
        int rank = problem.rank();
        long rows = Math.min(MOST_ROWS, problem.samples().rows());
        if (size(problem) * rows > problem.effort().budget(MOST_TRIALS)) {
            throw new BadInputException(String.format(
                    Locale.ROOT,
                    "'net' would try 10^%.0f subspaces, and on %d rows it stops at %.0e; it is for few predictors, or fewer 'levels'",
                    Math.max(
                            Math.log10(Math.min(Double.MAX_VALUE, size(problem))),
                            rank * (d - rank) * Math.log10(levels)),
                    rows,
                    problem.effort().budget(MOST_TRIALS) / rows));
        }
        CellLikelihood likelihood =
                new CellLikelihood(Rows.atMost(MOST_ROWS, "'net'", problem), rank, problem.classes(), core);
        double spacing = 2.0 / levels;
        List<List<Integer>> charts = pivots(d, rank).toList();
        List<Tried> leaders = Parallel.map(core, charts.size(), c -> {
            List<Integer> pivots = charts.get(c);
            Tried best = bestAround(
                    Matrix.of(rank, d, (a, j) -> pivots.get(a) == j ? 1 : 0), pivots, levels, spacing, likelihood);
            for (int zoom = 1; zoom <= ZOOMS; zoom++) {
                best = bestAround(best.spanning, pivots, 3, spacing * Math.pow(0.5, zoom), likelihood);
            }
            return best;
        });
        return Estimate.of(Subspace.spanning(
                        Collections.max(leaders, Comparator.comparingDouble(Tried::logLikelihood)).spanning))
                .withNote(String.format(Locale.ROOT, "tried %.0f subspaces", size(problem)));
    }

    /** Returns each choice of some of the first columns. */
    private static Stream<List<Integer>> pivots(int columns, int count) {
        return count == 0
                ? Stream.of(List.of())
                : IntStream.range(count - 1, columns)
                        .boxed()
                        .flatMap(last -> pivots(last, count - 1)
                                .map(others -> Stream.concat(others.stream(), Stream.of(last))
                                        .toList()));
    }

    private static Tried bestAround(
            Matrix centre, List<Integer> pivots, int count, double spacing, CellLikelihood likelihood) {
        int[] free = IntStream.range(0, centre.columns())
                .filter(j -> !pivots.contains(j))
                .toArray();
        return LongStream.range(0, (long) Math.pow(count, free.length * centre.rows()))
                .mapToObj(number -> {
                    double[][] entries = centre.toArray();
                    long digits = number;
                    for (double[] row : entries) {
                        for (int j : free) {
                            row[j] += spacing * (digits % count - (count - 1) / 2.0);
                            digits /= count;
                        }
                    }
                    return new Tried(Matrix.ofRows(entries), likelihood.of(Subspace.spanning(entries)));
                })
                .max(Comparator.comparingDouble(Tried::logLikelihood))
                .orElseThrow();
    }

    private double size(Problem problem) {
        int d = problem.samples().dimension();
        int free = problem.rank() * (d - problem.rank());
        return Counting.monomials(d - problem.rank() + 1, problem.rank())
                * (Math.pow(levels, free) + ZOOMS * Math.pow(3, free));
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of(
                500 * size(problem) * Math.min(MOST_ROWS, problem.samples().rows()));
    }
}
