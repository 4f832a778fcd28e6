package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import java.util.Arrays;
import java.util.List;

/** Matrices, as JSON has them. */
final class NestedLists {
    private NestedLists() {}

    /** Lists the rows of a matrix. */
    static List<List<Double>> lists(Matrix matrix) {
        return Arrays.stream(matrix.toArray()).map(Doubles::asList).toList();
    }

    /** Builds a matrix from rows, which must have the given shape. */
    static Matrix matrix(List<List<Double>> lists, int rows, int columns) {
        if (lists.size() != rows || lists.stream().anyMatch(row -> row.size() != columns)) {
            throw new IllegalArgumentException("an array is not " + rows + " by " + columns);
        }
        return Matrix.of(rows, columns, (i, j) -> lists.get(i).get(j));
    }
}
