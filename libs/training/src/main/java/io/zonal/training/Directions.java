package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.tables.coding.Coding;
import java.util.Arrays;
import java.util.List;

/**
 * What an estimator found, as loadings of the inputs of a coding.
 *
 * @param name what found them
 * @param all those of all rows
 * @param byFold those without the first fold, without the second, and so on
 */
public record Directions(String name, Coding coding, Matrix all, List<Matrix> byFold) {
    /** Returns the points that some loadings give to each slot. */
    Matrix points(Matrix loadings, Grid grid) {
        return grid.points(loadings.rows(), (j, a) -> {
            ColumnGrid column = grid.columns.get(j);
            double[] part = coding.part(loadings.row(a), column.column());
            double[] points = new double[column.slots()];
            Arrays.setAll(
                    points,
                    slot -> Vectors.dot(
                            part, coding.columns().get(column.column()).inputs(column.value(slot))));
            // Where gaps are not filled, no row has one.
            Arrays.setAll(points, slot -> Double.isNaN(points[slot]) ? 0 : points[slot]);
            return points;
        });
    }
}
