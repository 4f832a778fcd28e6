package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.model.Ranges;
import java.util.Arrays;
import java.util.List;

/** Matrices, as JSON has them. */
final class NestedLists {
    private NestedLists() {}

    /** Lists the rows of a matrix. */
    static List<List<Double>> lists(Matrix matrix) {
        return Arrays.stream(matrix.toArray()).map(Doubles::asList).toList();
    }

    /** Returns a matrix of one row. */
    static Matrix row(List<Double> values) {
        return Matrix.ofRows(Doubles.toArray(values));
    }

    /** Returns the range between two ends. */
    static Ranges range(List<Double> ends) {
        return new Ranges(matrix(List.of(ends), 1, 2));
    }

    /** Builds a matrix from rows, which must have the given shape. */
    static Matrix matrix(List<List<Double>> lists, int rows, int columns) {
        if (lists.size() != rows || lists.stream().anyMatch(row -> row.size() != columns)) {
            throw new IllegalArgumentException("an array is not " + rows + " by " + columns);
        }
        return Matrix.of(rows, columns, (i, j) -> lists.get(i).get(j));
    }
}
