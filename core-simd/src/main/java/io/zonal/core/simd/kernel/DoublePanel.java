package io.zonal.core.simd.kernel;

import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import java.util.Arrays;

/** One block of doubles, stored by column, whose weighted outer products can be summed. */
public final class DoublePanel {
    private final int width;
    private final double[] values;
    private final double[] padded = new double[Layout.doubleAt(Layout.ROWS, 0)];

    DoublePanel(int width) {
        this.width = width;
        this.values = Layout.doublePanel(width);
    }

    int width() {
        return width;
    }

    /** Sets the first rows of a column. */
    public void setColumn(int column, double[] entries, int rows) {
        System.arraycopy(entries, 0, values, Layout.doubleAt(0, column), rows);
    }

    /** Adds the outer products of one row for each factor, laid out as {@link DoubleRows#gram} reads them. */
    public void addGram(Primitives loops, double[] factors, double[] sums) {
        System.arraycopy(factors, 0, padded, Layout.doubleAt(0, 0), factors.length);
        Arrays.fill(padded, Layout.doubleAt(factors.length, 0), padded.length, 0);
        loops.addPanelGram(values, width, padded, sums, Layout.padded(factors.length));
    }

    /** Adds a row, times a weight. */
    public void addRow(int row, double weight, double[] sums, int at) {
        for (int j = 0; j < width; j++) {
            sums[at + j] += weight * values[Layout.doubleAt(row, j)];
        }
    }

    void copyRow(int row, double[] target, int at) {
        for (int j = 0; j < width; j++) {
            target[at + j] = values[Layout.doubleAt(row, j)];
        }
    }
}
