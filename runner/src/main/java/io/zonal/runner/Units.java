package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.diagnostics.Bootstrap;
import java.util.Arrays;
import java.util.Optional;

/**
 * Takes directions in mapped rows back to the user's columns.
 *
 * @param scales the unit of each raw column
 */
record Units(AffineMap map, Matrix scales) {
    /** Returns directions with the sign that makes the largest raw loading positive. */
    static Matrix signed(Matrix directions, AffineMap map) {
        double[] signs = Arrays.stream(directions.toArray())
                .mapToDouble(direction -> Math.signum(largest(map.toRawUnits(direction))))
                .toArray();
        return Matrix.of(directions.rows(), directions.columns(), (a, j) -> signs[a] * directions.get(a, j));
    }

    /** Returns unit loadings, with the spread of some replicates of them as standard errors. */
    Loadings of(Matrix directions, Optional<Bootstrap.Replicates> replicates) {
        return new Loadings(unit(directions), replicates.map(some -> some.standardErrors(this::unit)));
    }

    private Matrix unit(Matrix directions) {
        double[][] rows = Arrays.stream(directions.toArray())
                .map(map::toRawUnits)
                .map(raw -> {
                    Arrays.setAll(raw, j -> raw[j] * scales.get(0, j));
                    // Dividing by the largest entry first avoids overflow.
                    double size = Math.abs(largest(raw));
                    return size > 0
                            ? Vectors.unit(Arrays.stream(raw)
                                    .map(loading -> loading / size + 0.0)
                                    .toArray())
                            : raw;
                })
                .toArray(double[][]::new);
        return Matrix.of(rows.length, scales.columns(), (a, j) -> rows[a][j]);
    }

    private static double largest(double[] loadings) {
        return Arrays.stream(loadings).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a);
    }
}
