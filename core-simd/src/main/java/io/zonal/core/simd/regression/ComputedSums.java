package io.zonal.core.simd.regression;

import io.zonal.api.Matrix;
import io.zonal.api.core.ComputedColumns;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Storage;
import io.zonal.core.simd.kernel.DoublePanel;
import io.zonal.core.simd.kernel.DoubleRows;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.samples.OrderedPass;
import java.util.Arrays;

/** Passes over computed columns, on the threads of a local storage. */
record ComputedSums(ComputedColumns columns, int rows, Storage storage) {
    /** A run of rows has its own sums, and fewer blocks than this would not repay merging them. */
    private static final int BLOCKS_PER_RUN = 2;

    private interface BlockTerms {
        void add(double[] sums, int from, int count, Workspace space);
    }

    Matrix gram(double[] weights) {
        int width = columns.count();
        double[] products = sum(DoubleRows.gramLength(width), (sums, from, count, space) -> {
            DoublePanel panel = space.doublePanel(width);
            ComputedColumns.Part part = columns.part(from, count);
            double[] column = new double[count];
            for (int j = 0; j < width; j++) {
                part.fill(j, column);
                panel.setColumn(j, column, count);
            }
            panel.addGram(space.loops(), Arrays.copyOfRange(weights, from, from + count), sums);
        });
        return DoubleRows.gram(products, 0, width);
    }

    /** Each block has its own rows of the result, so there is nothing to merge. */
    double[] combination(double[] coefficients) {
        double[] result = new double[rows];
        sum(0, (none, from, count, space) -> {
            ComputedColumns.Part part = columns.part(from, count);
            double[] column = new double[count];
            for (int j = 0; j < coefficients.length; j++) {
                part.fill(j, column);
                space.loops().addScaled(result, from, coefficients[j], column, 0, count);
            }
        });
        return result;
    }

    private double[] sum(int length, BlockTerms terms) {
        int blocks = (rows + Layout.ROWS - 1) / Layout.ROWS;
        int runs = Math.max(1, blocks / BLOCKS_PER_RUN);
        return storage.generate(runs, run -> run).accumulate(Reducer.summing(length, (sums, run, kernels) -> {
            for (long block = run * blocks / runs; block < (run + 1) * blocks / runs; block++) {
                OrderedPass.stopIfInterrupted();
                int from = (int) block * Layout.ROWS;
                terms.add(sums, from, Math.min(Layout.ROWS, rows - from), Workspace.of(kernels));
            }
        }));
    }
}
