package io.zonal.core.simd.kernel;

import io.zonal.api.Matrix;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;

/** Rows of doubles, stored one after another and padded, whose weighted outer products can be summed. */
public final class DoubleRows {
    /** The rows that are summed at a time, so that they stay in cache for every tile. */
    private static final int CHUNK = 64;

    private final int width;
    private final int stride;
    private final double[] values;

    /** Makes room for rows of zeros. */
    public DoubleRows(int rows, int width) {
        this.width = width;
        this.stride = Layout.doubleStride(width);
        this.values = new double[Math.multiplyExact(rows, stride)];
    }

    /** Returns the length of an array that holds a sum of outer products. */
    public static int gramLength(int width) {
        return Math.multiplyExact((width + 3) / 4 * 4, Layout.doubleStride(width));
    }

    /** Reads a sum of outer products. */
    public static Matrix gram(double[] sums, int at, int width) {
        int stride = Layout.doubleStride(width);
        return Matrix.of(width, width, (i, j) -> sums[at + Math.max(i, j) * stride + Math.min(i, j)]);
    }

    /** Returns the length of a row. */
    public int width() {
        return width;
    }

    /** Returns where a row starts. */
    public int start(int row) {
        return row * stride;
    }

    /** Sets the first rows of a column. */
    public void setColumn(int column, double[] entries, int rows) {
        for (int r = 0, at = column; r < rows; r++, at += stride) {
            values[at] = entries[r];
        }
    }

    /** Sets the first rows from a panel. */
    void setPanel(float[] panel, int rows) {
        for (int r = 0; r < rows; r++) {
            for (int j = 0; j < width; j++) {
                values[r * stride + j] = panel[j * Layout.STRIDE + r];
            }
        }
    }

    /** Sets the first entries of a row. */
    public void setRow(int row, double[] entries) {
        System.arraycopy(entries, 0, values, start(row), entries.length);
    }

    /** Adds the outer products of the rows at {@code starts[from]} up to {@code starts[to]}, times their weights. */
    public void addGram(Primitives loops, int[] starts, double[] weights, int from, int to, double[] sums, int at) {
        for (int first = from; first < to; first += CHUNK) {
            loops.addGram(values, starts, weights, first, Math.min(to, first + CHUNK), width, sums, at);
        }
    }

    /** Adds the row at a start, times a weight. */
    public void addRow(int start, double weight, double[] sums, int at) {
        for (int j = 0; j < width; j++) {
            sums[at + j] += weight * values[start + j];
        }
    }
}
