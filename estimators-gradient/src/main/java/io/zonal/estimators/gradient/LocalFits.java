package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.Regressions;
import io.zonal.toolkit.plugin.Parallel;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** The covariances of predictors and responses in the neighbourhoods of some anchors, for local linear regression. */
final class LocalFits {
    private static final int MOST_ANCHORS = 800;

    /** Keeps a slope finite along a direction in which the neighbours do not vary. */
    private static final double RIDGE = 1e-4;

    /** Neighbours are narrow only along the directions found, so across those a firmer ridge costs little. */
    private static final double RIDGE_ACROSS = 0.03;

    private final KernelSample sample;
    private final Matrix joined;
    private final int mostAnchors;
    private final Core core;

    LocalFits(KernelSample sample, Core core) {
        this(sample, MOST_ANCHORS, core);
    }

    LocalFits(KernelSample sample, int mostAnchors, Core core) {
        this.mostAnchors = mostAnchors;
        this.sample = sample;
        this.joined = sample.joined();
        this.core = core;
    }

    /** The neighbours that balance bias and variance in so many dimensions, which grow as {@code n^(4/(4+rank))}. */
    int neighbours(int rank) {
        return (int)
                Math.max(4 * (sample.dimension() + 1), (1 + 1.0 / rank) * Math.pow(sample.rows(), 4.0 / (4 + rank)));
    }

    int anchors() {
        int d = sample.dimension();
        return Math.min(sample.rows(), Math.min(mostAnchors, 50 + 4_000_000 / (d * d)));
    }

    /** Applies a function to each anchor's covariance, with neighbours found after a linear map of the predictors. */
    <T> List<T> each(Matrix metric, int neighbours, Function<Matrix, T> function) {
        Regressions.Neighbourhoods around =
                core.regressions().neighbourhoods(joined, sample.x().times(metric.transpose()));
        return Parallel.map(core, anchors(), anchor -> function.apply(around.nearest(anchor, neighbours)));
    }

    /** Returns the local linear gradients, one row for each anchor and response. */
    Matrix gradients(Matrix metric, Matrix found, int neighbours) {
        Matrix ridge = found.transpose().times(found).times(-RIDGE_ACROSS).plusDiagonal(RIDGE_ACROSS + RIDGE);
        return stacked(each(
                metric,
                neighbours,
                local -> core.algebra().solve(ofPredictors(local).plus(ridge), withResponses(local))));
    }

    /** Returns the gradients of the Nadaraya-Watson smoother. */
    Matrix smoothedGradients(int neighbours) {
        Regressions.Neighbourhoods around = core.regressions().neighbourhoods(joined, sample.x());
        return stacked(Parallel.map(core, anchors(), anchor -> withResponses(around.gaussian(anchor, neighbours))));
    }

    Matrix ofPredictors(Matrix local) {
        return local.block(0, sample.dimension(), 0, sample.dimension());
    }

    /** Returns one row for each response. */
    Matrix withResponses(Matrix local) {
        return local.block(sample.dimension(), sample.y().columns(), 0, sample.dimension());
    }

    private static Matrix stacked(List<Matrix> parts) {
        return Matrix.ofRows(
                parts.stream().flatMap(part -> Arrays.stream(part.toArray())).toArray(double[][]::new));
    }
}
