package io.zonal.runner;

import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.model.Predictor;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Up to 2,000 rows of a fit, chosen at random, as a plot needs them. Each matrix has one row for each of them. */
public final class Preview {
    private static final int MOST_ROWS = 2000;

    private final Matrix indices;
    private final double[] labels;
    private final Matrix fitted;

    Preview(Matrix directions, Predictor predictor, Problem problem) {
        Subsample rows = problem.samples().subsample(MOST_ROWS, problem.seed());
        Matrix raw = rows.indices(
                directions.rows() == 1 && directions.columns() > 1
                        ? withUnrelated(directions, problem.seed())
                        : directions);
        List<Stats> columns = IntStream.range(0, raw.columns())
                .mapToObj(a -> Stats.of(raw.column(a)))
                .toList();
        this.indices = Matrix.of(
                raw.rows(),
                raw.columns(),
                (i, a) -> (raw.get(i, a) - columns.get(a).mean())
                        / Math.max(Double.MIN_NORMAL, columns.get(a).populationStandardDeviation()));
        this.labels = rows.labels().column(0);
        this.fitted = Matrix.ofRows(Arrays.stream(rows.indices(predictor.axes()).toArray())
                .map(predictor.link()::at)
                .toArray(double[][]::new));
    }

    private static Matrix withUnrelated(Matrix direction, long seed) {
        return Subspace.spanning(
                        direction.row(0), Vectors.gaussian(direction.columns(), Seeds.generator(seed, "preview")))
                .basis();
    }

    /** Returns the indices, with mean 0 and variance 1. A lone one is followed by that of an unrelated direction. */
    public Matrix indices() {
        return indices;
    }

    /** Returns the target, or the position of each row's class. */
    public double[] labels() {
        return labels.clone();
    }

    /** Returns the model's mean, or the probability that it gives to each class. */
    public Matrix fitted() {
        return fitted;
    }
}
