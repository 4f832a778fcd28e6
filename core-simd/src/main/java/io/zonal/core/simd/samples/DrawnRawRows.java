package io.zonal.core.simd.samples;

import io.zonal.api.Seeds;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.core.simd.kernel.RawKernels;
import io.zonal.core.simd.kernel.Workspace;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The core's {@link RawSample}. */
public final class DrawnRawRows implements RawSample {
    private final List<Drawn> rows;

    private static final class Drawn implements Serializable {
        private static final long serialVersionUID = 1;

        final double draw;
        final long key;
        final double[] x;
        final double label;
        final RowTags tags;

        Drawn(double draw, long key, RawBlock block, int row) {
            this.draw = draw;
            this.key = key;
            this.x = new double[block.dimension()];
            Arrays.setAll(x, j -> block.column(j)[row]);
            this.label = block.labels()[row];
            this.tags = block.tags().select(row);
        }
    }

    private DrawnRawRows(List<Drawn> rows) {
        this.rows = rows;
    }

    /** Draws at most {@code limit} of so many rows, by the keys that a map gives their inputs. */
    public static RawSample of(
            Blocks<RawBlock> blocks,
            long count,
            Blocks.Mapping<RawBlock, RawBlock> toInputs,
            AffineMap map,
            int limit,
            long seed) {
        long salted = BlockSamples.subsampleSeed(seed);
        Blocks.Mapping<RawBlock, long[]> keys =
                (block, kernels) -> RawKernels.keys(toInputs.apply(block, kernels), map, Workspace.of(kernels));
        List<Drawn> drawn = below(BlockSamples.ampleShare(limit, count), blocks, keys, limit, salted);
        return new DrawnRawRows(drawn.size() < Math.min(limit, count) ? below(1, blocks, keys, limit, salted) : drawn);
    }

    private static List<Drawn> below(
            double share, Blocks<RawBlock> blocks, Blocks.Mapping<RawBlock, long[]> toKeys, int limit, long seed) {
        Collecting<RawBlock, Drawn> pass = (rows, block, kernels) -> {
            long[] keys = toKeys.apply(block, kernels);
            for (int r = 0; r < keys.length; r++) {
                double draw = Seeds.uniform(seed, keys[r]);
                if (draw < share) {
                    rows.add(new Drawn(draw, keys[r], block, r));
                }
            }
            if (rows.size() > 2L * limit) {
                keepFirst(rows, limit);
            }
        };
        List<Drawn> rows = blocks.accumulate(pass);
        keepFirst(rows, limit);
        return rows;
    }

    /** Rows that differ by less than a key can tell are put in order too, so that the table's own order plays no part. */
    private static void keepFirst(List<Drawn> rows, int limit) {
        rows.sort(Comparator.<Drawn>comparingDouble(row -> row.draw).thenComparing(row -> row.x, Arrays::compare));
        rows.subList(Math.min(limit, rows.size()), rows.size()).clear();
    }

    @Override
    public int rows() {
        return rows.size();
    }

    @Override
    public double[] column(int index) {
        return rows.stream().mapToDouble(row -> row.x[index]).toArray();
    }

    @Override
    public double[] labels() {
        return rows.stream().mapToDouble(row -> row.label).toArray();
    }

    @Override
    public double[] foldPoints(long seed) {
        FoldRule rule = new FoldRule(seed);
        return rows.stream()
                .mapToDouble(row -> rule.point(row.key, row.tags, 0))
                .toArray();
    }

    @Override
    public boolean[] fold(long seed, double from, double to) {
        FoldRule rule = new FoldRule(seed);
        boolean[] kept = new boolean[rows.size()];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = rule.keeps(rows.get(i).key, rows.get(i).tags, 0, from, to);
        }
        return kept;
    }

    @Override
    public RowTags tags() {
        return RowTags.joined(rows.stream().map(row -> row.tags).toList());
    }
}
