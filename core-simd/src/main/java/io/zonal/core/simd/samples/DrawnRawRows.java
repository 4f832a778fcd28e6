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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The core's {@link RawSample}. */
public final class DrawnRawRows implements RawSample {
    /** What tells rows apart, beside their values. */
    private static final List<RowTags.Kind> TELLING = Arrays.stream(RowTags.Kind.values())
            .filter(kind -> kind != RowTags.Kind.PLACE)
            .toList();

    /** Rows that differ by less than a key can tell are put in order too, so that the table's own order plays no part. */
    private static final Comparator<Drawn> BY_CONTENT = Comparator.<Drawn, double[]>comparing(
                    row -> row.x, Arrays::compare)
            .thenComparingDouble(row -> row.label)
            .thenComparingLong(row -> row.ofTags);

    /** If too few different rows were drawn, the next pass aims at this many times the limit. */
    private static final double AMPLE = 1.2;

    private final double[][] columns;
    private final double[] labels;
    private final long[] keys;
    private final RowTags tags;

    private static final class Drawn implements Serializable {
        private static final long serialVersionUID = 1;

        final double draw;
        final long key;
        final long ofTags;
        final double[] x;
        final double label;
        final RowTags tags;

        /** The identical rows that it stands for, while a sample is drawn. */
        long copies = 1;

        Drawn(double draw, long key, long ofTags, RawBlock block, int row) {
            this.draw = draw;
            this.key = key;
            this.ofTags = ofTags;
            this.x = new double[block.dimension()];
            Arrays.setAll(x, j -> block.column(j)[row]);
            this.label = block.labels()[row];
            this.tags = block.tags().select(row);
        }
    }

    /** The rows lie all over the heap, so they are visited only once. */
    private DrawnRawRows(List<Drawn> rows) {
        this.columns = new double[rows.isEmpty() ? 0 : rows.get(0).x.length][rows.size()];
        this.labels = new double[rows.size()];
        this.keys = new long[rows.size()];
        for (int i = 0; i < keys.length; i++) {
            Drawn row = rows.get(i);
            labels[i] = row.label;
            keys[i] = row.key;
            for (int j = 0; j < columns.length; j++) {
                columns[j][i] = row.x[j];
            }
        }
        this.tags = RowTags.joined(rows.stream().map(row -> row.tags).toList());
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
        List<Drawn> rows = count <= limit
                ? below(1, blocks, keys, Integer.MAX_VALUE, salted)
                : sample(BlockSamples.ampleShare(limit, count), blocks, keys, limit, salted);
        rows.sort(Comparator.<Drawn>comparingDouble(row -> Seeds.uniform(salted, row.key))
                .thenComparing(BY_CONTENT));
        return new DrawnRawRows(rows);
    }

    /**
     * Identical rows are drawn together. So it draws different rows, and then thins the copies of all alike: a table of a few
     * different rows keeps each in proportion.
     */
    private static List<Drawn> sample(
            double share, Blocks<RawBlock> blocks, Blocks.Mapping<RawBlock, long[]> keys, int limit, long seed) {
        List<Drawn> different = below(share, blocks, keys, limit, seed);
        keepFirst(different, limit);
        if (different.size() < limit && share < 1) {
            return sample(
                    Math.min(1, AMPLE * share * limit / Math.max(1, different.size())), blocks, keys, limit, seed);
        }
        long total = different.stream().mapToLong(row -> row.copies).sum();
        List<Drawn> rows = new ArrayList<>();
        long passed = 0;
        for (Drawn row : different) {
            passed += row.copies;
            rows.addAll(Collections.nCopies((int) (passed * Math.min(limit, total) / total) - rows.size(), row));
        }
        return rows;
    }

    private static List<Drawn> below(
            double share, Blocks<RawBlock> blocks, Blocks.Mapping<RawBlock, long[]> toKeys, int limit, long seed) {
        Collecting<RawBlock, Drawn> pass = (rows, block, kernels) -> {
            long[] keys = toKeys.apply(block, kernels);
            int before = rows.size();
            long[] ofTags = hashes(block.tags(), keys.length);
            for (int r = 0; r < keys.length; r++) {
                double draw = Seeds.uniform(seed, keys[r] ^ ofTags[r]);
                if (draw < share) {
                    rows.add(new Drawn(draw, keys[r], ofTags[r], block, r));
                }
            }
            // A sample is cut back whenever it has doubled.
            if (limit < Integer.MAX_VALUE && rows.size() > Math.min(2L * limit, 2L * Integer.highestOneBit(before))) {
                keepFirst(rows, limit);
            }
        };
        return blocks.accumulate(pass);
    }

    private static long[] hashes(RowTags tags, int rows) {
        long[] hashes = new long[rows];
        for (RowTags.Kind kind : TELLING) {
            double[] values = tags.get(kind);
            for (int r = 0; r < values.length; r++) {
                // Weights are scaled by their sum, whose last digits depend on the order of the rows.
                double value = kind == RowTags.Kind.WEIGHT ? (float) values[r] : values[r];
                hashes[r] = Seeds.derive(hashes[r], Double.doubleToLongBits(value));
            }
        }
        return hashes;
    }

    /** Keeps so many different rows, each with the count of its copies. */
    private static void keepFirst(List<Drawn> rows, int limit) {
        rows.sort(Comparator.<Drawn>comparingDouble(row -> row.draw).thenComparing(BY_CONTENT));
        int kept = 0;
        for (int i = 0; i < rows.size(); i++) {
            if (kept > 0 && BY_CONTENT.compare(rows.get(kept - 1), rows.get(i)) == 0) {
                rows.get(kept - 1).copies += rows.get(i).copies;
            } else {
                rows.set(kept++, rows.get(i));
            }
        }
        rows.subList(Math.min(limit, kept), rows.size()).clear();
    }

    @Override
    public int rows() {
        return keys.length;
    }

    @Override
    public double[] column(int index) {
        return keys.length == 0 ? new double[0] : columns[index];
    }

    @Override
    public double[] labels() {
        return labels.clone();
    }

    @Override
    public double[] foldPoints(long seed) {
        FoldRule rule = new FoldRule(seed);
        double[] points = new double[keys.length];
        Arrays.setAll(points, i -> rule.point(keys[i], tags, i));
        return points;
    }

    @Override
    public boolean[] fold(long seed, double from, double to) {
        FoldRule rule = new FoldRule(seed);
        boolean[] kept = new boolean[keys.length];
        for (int i = 0; i < kept.length; i++) {
            kept[i] = rule.keeps(keys[i], tags, i, from, to);
        }
        return kept;
    }

    @Override
    public RowTags tags() {
        return tags;
    }
}
