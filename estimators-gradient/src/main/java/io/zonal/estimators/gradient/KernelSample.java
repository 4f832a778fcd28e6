package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.smoothing.Responses;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The rows that a kernel method works on, in memory and in random order.
 *
 * @param x the predictors, scaled to a mean variance of 1
 * @param y the standardised responses
 */
record KernelSample(Matrix x, Matrix y) {
    /** Draws up to {@code limit} rows, and says so if that is not all. */
    static KernelSample of(Problem problem, Responses.Kind response, int limit, String name, Core core) {
        Samples samples = problem.samples();
        int d = samples.dimension();
        if (samples.rows() < 2L * (d + 2)) {
            throw new BadInputException(name + " needs at least " + 2 * (d + 2) + " rows for " + d
                    + " predictors, and has " + samples.rows() + "; try 'linear'");
        }
        Subsample rows = Responses.of(response, problem, core)
                .applyTo(samples)
                .subsample(Math.max(limit, 2 * (d + 2)), problem.seed());
        if (rows.rows() < samples.rows()) {
            problem.warn("to save time, " + name + " used " + rows.rows() + " of " + samples.rows()
                    + " rows; +refine goes on with all");
        }
        Matrix raw = rows.inputs();
        double[] mean = IntStream.range(0, d)
                .mapToDouble(j -> Arrays.stream(raw.column(j)).average().orElseThrow())
                .toArray();
        Matrix centred = Matrix.of(raw.rows(), d, (i, j) -> raw.get(i, j) - mean[j]);
        double variance = core.regressions().gram(centred).trace() / ((double) d * raw.rows());
        if (!(variance > 0)) {
            throw new BadInputException("every predictor is constant");
        }
        return new KernelSample(centred.times(1 / Math.sqrt(variance)), rows.labels());
    }

    int rows() {
        return x.rows();
    }

    int dimension() {
        return x.columns();
    }

    /** Returns each row's predictors, followed by its responses. */
    Matrix joined() {
        return Matrix.of(
                rows(), dimension() + y.columns(), (i, j) -> j < dimension() ? x.get(i, j) : y.get(i, j - dimension()));
    }
}
