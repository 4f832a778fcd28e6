package io.zonal.diagnostics;

import com.google.common.math.Stats;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Fits again on random halves of the rows. That is the bootstrap whose weights are 0 or 2, so it has the usual variance,
 * and it needs neither weights nor repeated rows, which some estimators ignore and others mistake for signal.
 *
 * @param whitens whether the fit centred and whitened its rows, so that each half must be too
 */
public record Bootstrap(Estimator estimator, Problem problem, boolean whitens, Core core) {
    private static final int MOST_ROWS = 40_000;

    /** Keeps a half whitenable if a rare value of some column is missing from it. */
    private static final double RIDGE = 1e-4;

    /**
     * The fits on the halves.
     *
     * @param directions for each half, the directions in its span that are nearest to those of the fit
     * @param shrinkage the ratio of the standard errors on all rows to those on the rows that were halved
     */
    public record Replicates(List<Matrix> directions, double shrinkage) {
        /** Returns them in other coordinates. */
        public Replicates in(UnaryOperator<Matrix> change) {
            return new Replicates(directions.stream().map(change).toList(), shrinkage);
        }

        public Matrix standardErrors(UnaryOperator<Matrix> inUnits) {
            List<Matrix> all = directions.stream().map(inUnits).toList();
            return Matrix.of(
                    all.get(0).rows(),
                    all.get(0).columns(),
                    (a, j) -> shrinkage
                            * Stats.of(all.stream().mapToDouble(one -> one.get(a, j)))
                                    .sampleStandardDeviation());
        }
    }

    /** Runs the estimator on each half. */
    public Optional<Replicates> run(Matrix found, int count) {
        Subsample rows = problem.samples().subsample(MOST_ROWS, problem.seed());
        if (rows.rows() < problem.samples().rows()) {
            problem.warn(
                    problem.facts().hasDependentRows()
                            ? "to save time, the intervals are those of " + rows.rows() + " rows, and may be too wide"
                            : "to save time, the intervals were scaled from those of " + rows.rows() + " rows");
        }
        return run(found, count, seed -> replicate(rows, found, seed))
                .map(halves -> new Replicates(
                        halves.directions(),
                        problem.facts().hasDependentRows()
                                ? 1
                                : Math.sqrt(
                                        rows.rows() / (double) problem.samples().rows())));
    }

    /** Takes what gives the directions on the half that a seed picks, or refuses that half. */
    public Optional<Replicates> run(Matrix found, int count, LongFunction<Matrix> onHalf) {
        problem.announce("bootstrapping");
        long seed = Seeds.derive(problem.seed(), "bootstrap");
        List<Matrix> replicates =
                Parallel.map(core, count, k -> nearest(found, () -> onHalf.apply(Seeds.derive(seed, k)))).stream()
                        .flatMap(Optional::stream)
                        .toList();
        boolean enough = 2 * replicates.size() > count;
        if (replicates.size() < count) {
            problem.warn(count - replicates.size() + " of " + count + " bootstrap fits failed on half the rows, so "
                    + (enough ? "the intervals may be too narrow" : "there are no intervals"));
        }
        return enough ? Optional.of(new Replicates(replicates, 1)) : Optional.empty();
    }

    private static Optional<Matrix> nearest(Matrix found, Supplier<Matrix> refit) {
        try {
            Matrix span = Subspace.spanning(refit.get()).basis();
            return Optional.of(found.times(span.transpose()).times(span));
        } catch (BadInputException | IllegalArgumentException refusedOrWithoutDirection) {
            return Optional.empty();
        }
    }

    private Matrix replicate(Subsample rows, Matrix found, long seed) {
        Subsample half = rows.fold(seed, 0, 0.5).subsample(MOST_ROWS, seed);
        int d = half.dimension();
        if (half.rows() < 3) {
            throw new BadInputException("too few rows");
        }
        Blocks<RawBlock> raw = Rows.of(d, half.inputs()::get, half.labels().column(0), half.tags(), core);
        AffineMap map = whitens ? whitening(core.moments().ofPredictors(raw, d)) : AffineMap.identity(d);
        Problem posed = problem.withSamples(core.samples(raw, map).cached())
                .withSeed(seed)
                .withStart(Subspace.spanning(found))
                .withWarningsTo(warning -> {})
                .withProgressTo(step -> {}, null);
        return Matrix.ofRows(
                Arrays.stream(estimator.estimate(posed).directions().toArray())
                        .map(map::toRawUnits)
                        .toArray(double[][]::new));
    }

    /** The symmetric root moves the rows least, so the directions of the fit remain a good start. */
    private AffineMap whitening(Spread spread) {
        double[] mean = spread.mean();
        int d = mean.length;
        Eigenpairs axes = core.algebra().eigen(spread.covariance().plusDiagonal(RIDGE));
        double[] variances = axes.values();
        return AffineMap.mixing(
                d,
                IntStream.range(0, d)
                        .mapToObj(j -> new AffineMap.Column(j, mean[j], 1))
                        .toList(),
                Matrix.of(d, d, (j, k) -> axes.vectors().get(k, j) / Math.sqrt(variances[k]))
                        .times(axes.vectors()));
    }
}
