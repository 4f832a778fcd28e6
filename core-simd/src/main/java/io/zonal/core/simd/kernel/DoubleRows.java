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
        this.stride = Layout.spreadStride(width);
        this.values = new double[Math.multiplyExact(rows, stride)];
    }

    /** Returns the length of an array that holds a sum of outer products. */
    public static int gramLength(int width) {
        return Math.multiplyExact(Layout.bandedRows(width), Layout.doubleStride(width));
    }

    /** Reads a sum of outer products. */
    public static Matrix gram(double[] sums, int at, int width) {
        int stride = Layout.doubleStride(width);
        double[] lower = new double[Math.toIntExact(width * (width + 1L) / 2)];
        for (int i = 0, to = 0; i < width; to += ++i) {
            System.arraycopy(sums, at + i * stride, lower, to, i + 1);
        }
        return Matrix.ofLowerTriangle(width, lower);
    }

    int width() {
        return width;
    }

    /** Returns where a row starts. */
    public int start(int row) {
        return row * stride;
    }

    /** Copies a row of a panel of the same width. */
    public void setRow(int row, DoublePanel panel) {
        panel.copyRow(row, values, start(row));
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
}
