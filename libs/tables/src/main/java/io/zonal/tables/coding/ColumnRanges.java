package io.zonal.tables.coding;

import io.zonal.api.Matrix;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import java.util.stream.Stream;

/** The pass that finds the least and the largest value of each of so many columns. */
public record ColumnRanges(int width) implements Reducer<RawBlock, double[][]> {

    /** Returns one row for each column, which is 0 to 0 if it has no value. */
    public Matrix of(Blocks<RawBlock> rows) {
        double[][] ranges = rows.accumulate(this);
        return Matrix.of(width, 2, (j, end) -> ranges[j][0] > ranges[j][1] ? 0 : ranges[j][end]);
    }

    @Override
    public double[][] start() {
        return Stream.generate(() -> new double[] {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY})
                .limit(width)
                .toArray(double[][]::new);
    }

    @Override
    public void add(double[][] ranges, RawBlock block, Kernels kernels) {
        for (int j = 0; j < width; j++) {
            for (double value : block.column(j)) {
                if (!Double.isNaN(value)) {
                    widen(ranges[j], value, value);
                }
            }
        }
    }

    @Override
    public void merge(double[][] earlier, double[][] later) {
        for (int j = 0; j < width; j++) {
            widen(earlier[j], later[j][0], later[j][1]);
        }
    }

    private static void widen(double[] range, double least, double largest) {
        range[0] = Math.min(range[0], least);
        range[1] = Math.max(range[1], largest);
    }
}
