package io.zonal.diagnostics;

import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.RawSample;
import io.zonal.model.Forecaster;
import io.zonal.model.Sums;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some rows of a fit, chosen at random: their standardised indices, their labels, and what the model gives. */
public record PlottedRows(Matrix indices, Matrix labels, Matrix fitted) {
    /** More would only darken a plot. */
    public static final int MOST_ROWS = 2000;

    /** Takes the first rows of a sample. */
    public static PlottedRows of(RawSample sample, Sums shown, Forecaster model) {
        int rows = Math.min(MOST_ROWS, sample.rows());
        double[][] inputs = Matrix.ofRows(IntStream.range(0, shown.axes().columns())
                        .mapToObj(j -> Arrays.copyOf(sample.column(j), rows))
                        .toArray(double[][]::new))
                .transpose()
                .toArray();
        Matrix raw = Matrix.ofRows(Arrays.stream(inputs).map(shown::at).toArray(double[][]::new));
        List<Stats> columns = IntStream.range(0, raw.columns())
                .mapToObj(a -> Stats.of(raw.column(a)))
                .toList();
        return new PlottedRows(
                Matrix.of(
                        rows,
                        raw.columns(),
                        (i, a) -> (raw.get(i, a) - columns.get(a).mean())
                                / Math.max(Double.MIN_NORMAL, columns.get(a).populationStandardDeviation())),
                Matrix.ofRows(Arrays.copyOf(sample.labels(), rows)).transpose(),
                Matrix.ofRows(Arrays.stream(inputs).map(model::at).toArray(double[][]::new)));
    }

    /** Returns a random direction among samples, at right angles to a lone one; otherwise none. */
    public static Matrix unrelatedTo(Matrix directions, long seed) {
        int d = directions.columns();
        return directions.rows() == 1 && d > 1 && Vectors.norm(directions.row(0)) > 0
                ? Subspace.spanning(directions.row(0), Vectors.gaussian(d, Seeds.generator(seed, "preview")))
                        .basis()
                        .block(1, 1, 0, d)
                : Subspace.none(d).basis();
    }
}
