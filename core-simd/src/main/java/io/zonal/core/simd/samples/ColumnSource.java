package io.zonal.core.simd.samples;

import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Reducer;
import io.zonal.core.simd.kernel.Workspace;
import java.io.Serializable;
import java.util.Arrays;

/** Passes over some columns, wherever they come from. */
@FunctionalInterface
interface ColumnSource {
    <A extends Serializable> A accumulate(Reducer<DoubleColumns, A> reducer);

    static <B> ColumnSource of(Blocks<B> blocks, Blocks.Mapping<B, DoubleColumns> read) {
        return blocks.map(read)::accumulate;
    }

    /**
     * Reads the first labels of samples, after {@code x} if that is wanted. Rows that are still raw rows through a map
     * are read raw and unmapped, which skips the work on each row, and keeps double precision.
     */
    static ColumnSource of(BlockSamples samples, boolean withInputs, int labels) {
        int coordinates = withInputs ? samples.dimension() : 0;
        return samples.origin()
                .map(origin -> {
                    int[] sources = origin.map().columns().stream()
                            .limit(coordinates)
                            .mapToInt(AffineMap.Column::source)
                            .toArray();
                    return of(origin.rows(), (block, kernels) -> DoubleColumns.ofRaw(block, sources, true));
                })
                .orElseGet(
                        () -> of(samples.blocks(), (block, kernels) -> DoubleColumns.of(block, coordinates, labels)));
    }

    /** Returns the weighted mean of each column. */
    default double[] mean(int count) {
        double[] totals = accumulate(Reducer.summing(count + 1, (sums, columns, kernels) -> {
            for (int j = 0; j < count; j++) {
                sums[j] += Workspace.of(kernels).loops().dot(columns.weights, columns.values[j]);
            }
            sums[count] += Workspace.of(kernels).loops().dot(columns.weights, DoubleColumns.ONES);
        }));
        return Vectors.scaled(1 / totals[count], Arrays.copyOf(totals, count));
    }
}
