package io.zonal.tables.scaling;

import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.tables.coding.DroppedInput;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How so many inputs become the samples that estimators see.
 *
 * @param moments a row of the means of the inputs and one of their standard deviations, if they were needed for that
 * @param unmixing the inverse of the matrix that mixes the scaled inputs, if there is one
 */
public record Scaling(
        int inputs,
        AffineMap map,
        Optional<Matrix> unmixing,
        String note,
        Optional<Matrix> moments,
        List<DroppedInput> dropped) {
    /** Returns the same with a map that gives more inputs no loading. */
    public Scaling dropping(List<DroppedInput> more, AffineMap without) {
        return new Scaling(
                inputs,
                without,
                unmixing,
                note,
                moments,
                Stream.concat(dropped.stream(), more.stream()).toList());
    }

    /** Returns the loadings of the inputs that give the same indices as some directions among samples. */
    public Matrix toInputs(Matrix directions) {
        double[][] rows =
                Arrays.stream(directions.toArray()).map(map::toRawUnits).toArray(double[][]::new);
        return Matrix.of(rows.length, inputs, (a, j) -> rows[a][j]);
    }

    /** Does the reverse. */
    public Matrix toSamples(Matrix loadings) {
        List<AffineMap.Column> columns = map.columns();
        Matrix scaled = Matrix.of(
                loadings.rows(),
                columns.size(),
                (a, j) -> loadings.get(a, columns.get(j).source())
                        / columns.get(j).factor());
        return unmixing.map(scaled::times).orElse(scaled);
    }
}
