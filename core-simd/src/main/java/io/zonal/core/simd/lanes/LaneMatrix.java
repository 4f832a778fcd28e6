package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.Layout.ALIGNED;

import io.zonal.api.Matrix;
import java.util.Arrays;

/**
 * A view of a matrix whose every entry is some floats side by side, one for each member of an ensemble.
 *
 * @param at where the first entry begins
 * @param down the floats from one row to the next
 * @param across those from one column to the next
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record LaneMatrix(float[] values, int at, int rows, int columns, int down, int across) {
    /** Returns zeros, row by row, with so many floats in an entry. */
    public static LaneMatrix zeros(int rows, int columns, int lanes) {
        float[] values = new float[Math.addExact(ALIGNED, Math.multiplyExact(rows, columns * lanes))];
        return new LaneMatrix(values, ALIGNED, rows, columns, columns * lanes, lanes);
    }

    /** Returns a copy of a matrix, with one float in each entry. */
    public static LaneMatrix plain(Matrix matrix) {
        LaneMatrix copy = zeros(matrix.rows(), matrix.columns(), 1);
        copy.setLane(0, matrix);
        return copy;
    }

    /** Returns where an entry begins. */
    public int index(int row, int column) {
        return at + row * down + column * across;
    }

    /** Returns where the rows end, if they follow one another. */
    public int end() {
        return at + rows * down;
    }

    /** Returns a view of some rows. */
    public LaneMatrix rows(int first, int count) {
        return new LaneMatrix(values, index(first, 0), count, columns, down, across);
    }

    /** Returns a view of the first columns. */
    public LaneMatrix firstColumns(int count) {
        return new LaneMatrix(values, at, rows, count, down, across);
    }

    /** Returns a view of the transpose. */
    public LaneMatrix transpose() {
        return new LaneMatrix(values, at, columns, rows, across, down);
    }

    /** Fills rows that follow one another. */
    public void fill(float value) {
        Arrays.fill(values, at, end(), value);
    }

    /** Returns one member's matrix. */
    public Matrix lane(int lane) {
        return Matrix.of(rows, columns, (i, j) -> values[index(i, j) + lane]);
    }

    /** Sets one member's matrix. */
    public void setLane(int lane, Matrix matrix) {
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                values[index(i, j) + lane] = (float) matrix.get(i, j);
            }
        }
    }
}
