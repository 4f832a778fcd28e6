package io.zonal.diagnostics;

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

/** Some rows of a fit, chosen at random: their standardised indices, their labels, and what the model gives. */
public record PlottedRows(Matrix indices, Matrix labels, Matrix fitted) {
    private static final int MOST_ROWS = 2000;

    /** Draws them. A lone direction is followed by an unrelated one. */
    public static PlottedRows of(Matrix directions, Predictor predictor, Problem problem) {
        Subsample rows = problem.samples().subsample(MOST_ROWS, problem.seed());
        Matrix raw = rows.indices(
                directions.rows() == 1 && directions.columns() > 1
                        ? withUnrelated(directions, problem.seed())
                        : directions);
        List<Stats> columns = IntStream.range(0, raw.columns())
                .mapToObj(a -> Stats.of(raw.column(a)))
                .toList();
        Matrix indices = Matrix.of(
                raw.rows(),
                raw.columns(),
                (i, a) -> (raw.get(i, a) - columns.get(a).mean())
                        / Math.max(Double.MIN_NORMAL, columns.get(a).populationStandardDeviation()));
        Matrix fitted =
                Matrix.ofRows(Arrays.stream(rows.indices(predictor.axes()).toArray())
                        .map(predictor.link()::at)
                        .toArray(double[][]::new));
        return new PlottedRows(indices, rows.labels(), fitted);
    }

    private static Matrix withUnrelated(Matrix direction, long seed) {
        return Subspace.spanning(
                        direction.row(0), Vectors.gaussian(direction.columns(), Seeds.generator(seed, "preview")))
                .basis();
    }
}
