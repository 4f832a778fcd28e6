package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Symmetric;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Stein's moments for independent predictors of any law: {@code E[y S] = E[grad y]} and {@code E[y S_2] = E[Hessian y]},
 * where {@code S} and {@code S_2} are the scores. Those are fitted to each column by score matching.
 */
record Stein(Optional<Integer> order, int degree, double clip, double threshold, Core core) implements Estimator {
    /** With fewer rows for each predictor, the largest eigenvalue of the Hessian is noise. */
    private static final int HESSIAN_ROWS = 10;

    private static final int MOST_CELLS = 10_000_000;

    /** Provides {@code score}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Optional<Integer>> ORDER = Option.integer(
                        "order", "mean gradient or mean Hessian; auto takes the clearer", 1, 1, 2)
                .orAuto();
        private static final Option<Integer> DEGREE =
                Option.integer("degree", "degree of the polynomials that stand for the scores", 2, 2, 6);
        private static final Option<Double> CLIP =
                Option.real("clip", "largest size of the label and the scores, in standard deviations", 20, 1, 1e6);
        private static final Option<Double> THRESHOLD =
                Option.real("threshold", "entries under so many standard errors are set to 0", 0, 0, 100);

        public Provider() {
            super(
                    "score",
                    "Stein's moments, with scores fitted to independent predictors of any law",
                    Traits.of(Trait.NEEDS_UNROTATED),
                    ORDER,
                    DEGREE,
                    CLIP,
                    THRESHOLD);
        }

        @Override
        public Estimator create(Options options) {
            return new Stein(
                    options.get(ORDER), options.get(DEGREE), options.get(CLIP), options.get(THRESHOLD), core());
        }
    }

    /** An estimate, and about the squared sine of its error. */
    private record Rated(Estimate estimate, double error) {}

    @Override
    public Estimate estimate(Problem problem) {
        if (order.equals(Optional.of(1)) && problem.rank() > 1) {
            throw new BadInputException("'score' needs order 2 for rank " + problem.rank());
        }
        Subsample rows =
                Rows.standardSample(MOST_CELLS / problem.samples().dimension(), "'score'", problem, core.moments());
        Matrix x = rows.inputs();
        List<Matrix> scores = Parallel.map(core, x.columns(), j -> scores(x.column(j)));
        Matrix first = Matrix.of(x.rows(), x.columns(), (i, j) -> scores.get(j).get(0, i));
        // The linear part of the label has a known gradient and no Hessian, so it need only add no noise.
        double[] slope = new LeastSquares(core).slope(rows);
        double[] residuals = rows.labels().column(0);
        Vectors.addScaled(residuals, -1, x.times(slope));
        double[] y = clipped(LeastSquares.centred(residuals));
        Samples scored = core.samples(Rows.of(x.columns(), first::get, y, core), AffineMap.identity(x.columns()))
                .cached();
        double[] squares = core.moments().meanLabels(scored.withLabels(2, (label, r, result) -> {
            result[0] = Math.pow(label[0] * r, 2) / y.length;
            result[1] = result[0] * r * r;
        }));
        return IntStream.rangeClosed(
                        order.orElse(problem.rank() > 1 ? 2 : 1),
                        order.orElse(problem.rank() > 1 || x.rows() > HESSIAN_ROWS * x.columns() ? 2 : 1))
                .mapToObj(k -> k == 1
                        ? gradient(scored, slope, squares[0])
                        : hessian(
                                scored,
                                j -> Vectors.dot(scores.get(j).row(1), y) / y.length,
                                squares[1],
                                problem.rank()))
                .min(Comparator.comparingDouble(Rated::error))
                .orElseThrow()
                .estimate();
    }

    /** Takes the summed variance of the entries as {@code noise}. */
    private Rated gradient(Samples scored, double[] slope, double noise) {
        double[] mean = core.moments().cross(scored).row(0);
        Vectors.addScaled(mean, 1, slope);
        double[] kept = thresholded(Matrix.ofRows(mean), noise).row(0);
        return new Rated(
                Estimate.of(Subspace.spanning(kept)).withNote("from the mean gradient"),
                noise / Vectors.dot(mean, mean));
    }

    /** Off the diagonal, {@code S_2 = S S'}. */
    private Rated hessian(Samples scored, IntToDoubleFunction diagonal, double noise, int rank) {
        int d = scored.dimension();
        Matrix products = core.moments().second(scored.withLabels(1, (y, r, result) -> result[0] = y[0] * r * r));
        Matrix hessian = Matrix.of(d, d, (i, j) -> i == j ? diagonal.applyAsDouble(j) : products.get(i, j));
        Symmetric.BySize pairs = Symmetric.bySize(thresholded(hessian, noise), core.algebra());
        double[] values = pairs.values().stream().mapToDouble(value -> value).toArray();
        Estimate estimate = Estimate.of(Subspace.spanning(pairs.vectors().firstRows(rank)));
        return new Rated(
                estimate.withEigenvalues(values).withNote("from the mean Hessian"),
                noise / d / (values[0] * values[0]));
    }

    private Matrix thresholded(Matrix moment, double noise) {
        double largest = Arrays.stream(moment.toArray())
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .max()
                .orElseThrow();
        double least = Math.min(largest, threshold * Math.sqrt(noise / moment.rows() / moment.columns()));
        return Matrix.of(
                moment.rows(), moment.columns(), (i, j) -> Math.abs(moment.get(i, j)) < least ? 0 : moment.get(i, j));
    }

    /** Returns the polynomials with {@code mean(S p) = mean(p')} and {@code mean(S_2 p) = mean(p'')} for all polynomials {@code p}. */
    private Matrix scores(double[] column) {
        if (Arrays.stream(column).allMatch(value -> Math.abs(value - column[0]) <= 1e-6 * Math.abs(value))) {
            return Matrix.of(2, column.length, (n, i) -> 0);
        }
        Matrix basis = Matrix.of(column.length, degree + 1, (i, k) -> Hermite.value(k, column[i]));
        Matrix products = core.regressions().gram(basis);
        Matrix derivatives = Matrix.of(
                2,
                degree + 1,
                (n, k) -> k <= n ? 0 : Math.sqrt(n == 0 ? k : k * (k - 1.0)) * products.get(k - n - 1, 0));
        Matrix coefficients = core.algebra().solve(products.plusDiagonal(1e-6 * column.length), derivatives);
        return Matrix.ofRows(clipped(basis.times(coefficients.row(0))), clipped(basis.times(coefficients.row(1))));
    }

    private double[] clipped(double[] values) {
        double limit = clip * Vectors.norm(values) / Math.sqrt(values.length);
        return Arrays.stream(values)
                .map(value -> Math.max(-limit, Math.min(limit, value)))
                .toArray();
    }
}
