package io.zonal.core.simd.samples;

import io.zonal.api.Matrix;
import io.zonal.api.data.Block;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Subsample;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.lanes.Layout;
import java.util.List;

/** A subsample, in full blocks. */
final class MemorySamples extends BlockSamples implements Subsample {
    private final List<Block> inMemory;

    MemorySamples(Home home, List<Block> inMemory, int dimension, int labelCount) {
        super(home, home.storage().of(inMemory), dimension, labelCount);
        this.inMemory = inMemory;
    }

    @Override
    public Matrix indices(Matrix directions) {
        Collecting<Block, double[][]> pass = (list, block, kernels) -> list.add(indices(block, directions, kernels));
        List<double[][]> byBlock = accumulate(pass);
        return Matrix.of((int) rows(), directions.rows(), (i, k) -> byBlock.get(i / Layout.ROWS)[k][i % Layout.ROWS]);
    }

    @Override
    public Matrix inputs() {
        Heap.require("a copy of " + rows() + " rows", 8.0 * rows() * dimension());
        return Matrix.of((int) rows(), dimension(), (i, j) -> {
            Block block = inMemory.get(i / Layout.ROWS);
            return block.radius(i % Layout.ROWS) * block.direction(i % Layout.ROWS, j);
        });
    }

    @Override
    public RowTags tags() {
        return RowTags.joined(
                inMemory.stream().map(block -> PanelBlock.of(block).tags()).toList());
    }

    @Override
    public Matrix labels() {
        return Matrix.of(
                (int) rows(),
                labelCount(),
                (i, k) -> inMemory.get(i / Layout.ROWS).label(i % Layout.ROWS, k));
    }
}
