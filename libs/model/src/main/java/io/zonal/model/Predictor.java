package io.zonal.model;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Bumps;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Smoother;
import io.zonal.toolkit.Smoothers;
import java.util.Arrays;
import java.util.function.Function;

/**
 * A smooth link, fitted to samples.
 *
 * @param axes the rows whose products with {@code x} are the indices that the link reads
 */
public record Predictor(Matrix axes, SmoothLink link) {
    private static final int MOST_ROWS = 100_000;

    /** A target with no more values than this is taken to have no others, and its mean stays between them. */
    private static final int FEW_VALUES = 10;

    /** Fits along some directions, which may be none. */
    public static Predictor along(Subspace subspace, Problem problem, Core core) {
        return fit(
                problem,
                core,
                smoothers -> subspace.rank() > 0
                        ? smoothers.best(subspace).smoother()
                        : Smoother.fit(
                                smoothers.samples(),
                                subspace.basis(),
                                new Bumps(Matrix.identity(0), new double[0]),
                                0,
                                core));
    }

    /** Fits by plain least squares. */
    public static Predictor linear(Problem problem, Core core) {
        return fit(problem, core, Smoothers::linear);
    }

    private static Predictor fit(Problem problem, Core core, Function<Smoothers, Smoother> method) {
        Subsample rows = problem.samples().subsample(MOST_ROWS, problem.seed());
        int classes = problem.classes();
        double[] labels = rows.labels().column(0);
        Stats stats = Stats.of(labels);
        double centre = classes > 0 ? 0 : stats.mean();
        double scale = classes > 0 || !(stats.populationVariance() > 0) ? 1 : stats.populationStandardDeviation();
        Samples targets = classes > 0
                ? rows.withLabels(classes, (y, radius, result) -> result[(int) y[0]] = 1)
                : rows.withLabels(1, (y, radius, result) -> result[0] = (y[0] - centre) / scale);
        Smoother smoother = method.apply(new Smoothers(targets.cached(), problem.seed(), core));
        Matrix fitted = smoother.coefficients();
        Matrix indices = rows.indices(smoother.axes());
        boolean bounded = Arrays.stream(labels).distinct().limit(FEW_VALUES + 1).count() <= FEW_VALUES;
        return new Predictor(
                smoother.axes(),
                new SmoothLink(
                        smoother.basis(),
                        Matrix.of(
                                fitted.rows(),
                                fitted.columns(),
                                (k, f) -> scale * fitted.get(k, f) + (f == 0 ? centre : 0)),
                        Matrix.of(
                                indices.columns(),
                                2,
                                (a, end) -> end == 0 ? Doubles.min(indices.column(a)) : Doubles.max(indices.column(a))),
                        bounded ? stats.min() : -Double.MAX_VALUE,
                        bounded ? stats.max() : Double.MAX_VALUE));
    }
}
