package io.zonal.core.simd.samples;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.AffineMap;
import io.zonal.api.data.Block;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowWeight;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Storage;
import io.zonal.api.data.Subsample;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.kernel.RawKernels;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Backend;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@link Samples} on any kind of storage: every view is a mapping of blocks, and every question a pass. */
public sealed class BlockSamples implements Samples permits MemorySamples {
    /** Blocks with this many times the room that their rows need are packed anew before they are kept. */
    private static final int SPARSE = 3;

    private final Home home;
    private final Blocks<Block> blocks;
    private final int dimension;
    private final int labelCount;
    private final Totals totals;
    private final boolean kept;
    private final Optional<Origin> origin;

    /** The raw rows and the map that samples are, until a view changes them. */
    record Origin(Blocks<RawBlock> rows, AffineMap map) {}

    /** Where subsamples are stored and scans run. */
    record Home(Storage storage, Backend backend) {}

    /** The row count, total weight and room in rows, counted once and shared by the views that leave them alone. */
    private static final class Totals {
        private final Supplier<double[]> pass;
        private volatile double @Nullable [] counted;

        Totals(Supplier<double[]> pass) {
            this.pass = pass;
        }

        static Totals of(Blocks<Block> blocks) {
            return new Totals(() -> blocks.accumulate(Reducer.summing(3, (sums, block, kernels) -> {
                sums[2] += RawBlock.MAX_ROWS;
                sums[0] += block.rows();
                for (int r = 0; r < block.rows(); r++) {
                    sums[1] += block.weight(r);
                }
            })));
        }

        double[] get() {
            double[] result = counted;
            if (result == null) {
                result = pass.get();
                counted = result;
            }
            return result;
        }
    }

    private BlockSamples(Home home, Blocks<Block> blocks, int dimension, int labelCount, Totals totals) {
        this(home, blocks, dimension, labelCount, totals, false, Optional.empty());
    }

    private BlockSamples(
            Home home,
            Blocks<Block> blocks,
            int dimension,
            int labelCount,
            Totals totals,
            boolean kept,
            Optional<Origin> origin) {
        this.origin = origin;
        this.home = home;
        this.blocks = blocks;
        this.dimension = dimension;
        this.labelCount = labelCount;
        this.totals = totals;
        this.kept = kept;
    }

    BlockSamples(Home home, Blocks<Block> inMemory, int dimension, int labelCount) {
        this(home, inMemory, dimension, labelCount, Totals.of(inMemory), true, Optional.empty());
    }

    /** Returns the lazy view of raw rows through a map. */
    public static Samples of(Blocks<RawBlock> raw, AffineMap map, Storage storage, Backend backend) {
        Blocks<Block> mapped = raw.map((block, kernels) -> RawKernels.standardise(block, map, Workspace.of(kernels)));
        Totals totals = new Totals(() -> {
            double rows = (double) raw.rows().orElseGet(() ->
                    (long) raw.accumulate(Reducer.summing(1, (sums, block, kernels) -> sums[0] += block.rows()))[0]);
            return new double[] {rows, rows, rows};
        });
        return new BlockSamples(
                new Home(storage, backend),
                mapped,
                map.dimension(),
                1,
                totals,
                false,
                Optional.of(new Origin(raw, map)));
    }

    static long subsampleSeed(long seed) {
        return Seeds.derive(seed, "subsample");
    }

    /** Six standard deviations more than the expected share; only many duplicate rows can make it fall short. */
    static double ampleShare(int limit, long rows) {
        return (limit + 6 * Math.sqrt(limit) + 16) / rows;
    }

    Optional<Origin> origin() {
        return origin;
    }

    Blocks<Block> blocks() {
        return blocks;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public int labelCount() {
        return labelCount;
    }

    @Override
    public boolean isRemote() {
        return blocks.isRemote();
    }

    @Override
    public long rows() {
        return (long) totals.get()[0];
    }

    @Override
    public double totalWeight() {
        return totals.get()[1];
    }

    @Override
    public <A extends Serializable> A accumulate(Reducer<Block, A> reducer) {
        return blocks.accumulate(reducer);
    }

    @Override
    public void scan(long seed, BiConsumer<Block, Kernels> reader) {
        if (isRemote()) {
            throw new BadInputException(
                    "this estimator reads all rows in order, but they lie on other machines; with the trait READS_IN_ORDER it would get a sample");
        }
        Workspace space = new Workspace(home.backend());
        if (blocks.readIfShuffled(block -> reader.accept(block, space))) {
            return;
        }
        // Rows are sorted by their draw, one range of draws at a time, so that each range fits in memory.
        double ranges = Math.ceil(2 * bytes(rows()) / Heap.forOneCopy());
        for (int k = 0; k < ranges; k++) {
            DrawnRow.toBlocks(DrawnRow.between(
                            this, Seeds.derive(seed, "scan"), k / ranges, (k + 1) / ranges, Integer.MAX_VALUE))
                    .forEachOrdered(block -> {
                        OrderedPass.stopIfInterrupted();
                        reader.accept(block, space);
                    });
        }
    }

    @Override
    public Subsample subsample(int limit, long seed) {
        long wanted = Math.min(limit, rows());
        Heap.require("a subsample of " + wanted + " rows", 2 * bytes(wanted));
        long salted = subsampleSeed(seed);
        double share = ampleShare(limit, rows());
        List<DrawnRow> drawn = DrawnRow.between(this, salted, 0, share, limit);
        if (drawn.size() < wanted) {
            drawn = DrawnRow.between(this, salted, 0, 1, limit);
        }
        return new MemorySamples(home, DrawnRow.toBlocks(drawn).toList(), dimension, labelCount);
    }

    @Override
    public Samples fold(long seed, double from, double to) {
        FoldRule rule = new FoldRule(seed);
        return recounted(blocks.map((any, kernels) -> {
            PanelBlock block = PanelBlock.of(any);
            return block.filter(row -> rule.keeps(block.key(row), block.tags(), row, from, to));
        }));
    }

    @Override
    public Samples thinned(long seed, double share) {
        FoldRule rule = new FoldRule(seed);
        return recounted(blocks.map((any, kernels) -> {
            PanelBlock block = PanelBlock.of(any);
            return block.filter(row -> rule.point(block.key(row)) < share);
        }));
    }

    @Override
    public Samples withLabels(int count, LabelFunction function) {
        Blocks<Block> mapped =
                blocks.map((block, kernels) -> PanelBlock.of(block).withLabels(count, function));
        return new BlockSamples(home, mapped, dimension, count, totals);
    }

    @Override
    public Samples withIndices(Matrix directions) {
        Blocks<Block> mapped = blocks.map(
                (block, kernels) -> PanelBlock.of(block).withMoreLabels(indices(block, directions, kernels)));
        return new BlockSamples(home, mapped, dimension, labelCount + directions.rows(), totals);
    }

    @Override
    public Samples withWeights(RowWeight weight) {
        return recounted(blocks.map((block, kernels) -> PanelBlock.of(block).withWeights(weight)));
    }

    @Override
    public Samples projectedOff(Subspace known) {
        Matrix along = known.basis();
        Matrix across = known.complement().basis();
        Blocks<Block> mapped = blocks.map((block, kernels) -> PanelBlock.of(block)
                .withMoreLabels(indices(block, along, kernels))
                .withInputs(indices(block, across, kernels)));
        return new BlockSamples(home, mapped, across.rows(), labelCount + along.rows(), totals);
    }

    @Override
    public Samples scaled(double factor) {
        return new BlockSamples(
                home,
                blocks.map((block, kernels) -> PanelBlock.of(block).scaled(factor)),
                dimension,
                labelCount,
                totals);
    }

    @Override
    public Samples rotated(Matrix rotation) {
        Blocks<Block> mapped =
                blocks.map((block, kernels) -> PanelBlock.of(block).withInputs(indices(block, rotation, kernels)));
        return new BlockSamples(home, mapped, dimension, labelCount, totals);
    }

    @Override
    public Samples cached() {
        if (kept) {
            return this;
        }
        // A block takes the same room however few of its rows a fold has left.
        long room = (long) totals.get()[2];
        if (rows() > 0 && room > SPARSE * (rows() + RawBlock.MAX_ROWS)) {
            return isRemote() || 2 * bytes(rows()) > Heap.forOneCopy() ? this : subsample((int) rows(), 0);
        }
        return !isRemote() && bytes(room) > Heap.forOneCopy()
                ? this
                : new BlockSamples(home, new KeptBlocks<>(blocks), dimension, labelCount, totals, true, origin);
    }

    /** Returns {@code v . x} for each row {@code v} of {@code directions}, and each row of the block. */
    static double[][] indices(Block block, Matrix directions, Kernels kernels) {
        double[][] indices = new double[directions.rows()][];
        for (int k = 0; k < indices.length; k++) {
            indices[k] = kernels.project(block, directions.row(k));
            for (int r = 0; r < block.rows(); r++) {
                indices[k][r] *= block.radius(r);
            }
        }
        return indices;
    }

    private Samples recounted(Blocks<Block> mapped) {
        return new BlockSamples(home, mapped, dimension, labelCount, Totals.of(mapped));
    }

    private double bytes(long rows) {
        return rows * PanelBlock.bytesPerRow(dimension, labelCount);
    }
}
