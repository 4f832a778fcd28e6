package io.zonal.core.simd.kernel;

import static io.zonal.core.simd.lanes.Layout.STRIDE;

import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import java.util.Arrays;

/** One block of doubles, stored by column, whose weighted outer products can be summed. */
public final class DoublePanel {
    private final int width;
    private final double[] values;
    private final double[] padded = new double[Layout.ROWS];

    DoublePanel(int width) {
        this.width = width;
        this.values = Layout.doublePanel(width);
    }

    int width() {
        return width;
    }

    /** Sets the first rows of a column. */
    public void setColumn(int column, double[] entries, int rows) {
        System.arraycopy(entries, 0, values, column * STRIDE, rows);
    }

    /** Adds the outer products of one row for each factor, laid out as {@link DoubleRows#gram} reads them. */
    public void addGram(Primitives loops, double[] factors, double[] sums) {
        System.arraycopy(factors, 0, padded, 0, factors.length);
        Arrays.fill(padded, factors.length, padded.length, 0);
        loops.addPanelGram(values, width, padded, sums, Layout.padded(factors.length));
    }

    /** Adds a row, times a weight. */
    public void addRow(int row, double weight, double[] sums, int at) {
        for (int j = 0; j < width; j++) {
            sums[at + j] += weight * values[j * STRIDE + row];
        }
    }

    void copyRow(int row, double[] target, int at) {
        for (int j = 0; j < width; j++) {
            target[at + j] = values[j * STRIDE + row];
        }
    }
}
