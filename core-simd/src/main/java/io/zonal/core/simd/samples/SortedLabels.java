package io.zonal.core.simd.samples;

import io.zonal.api.Seeds;
import io.zonal.api.data.Block;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.toolkit.order.RadixSort;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;

/** One label column in ascending order, from which its quantiles can be read. */
final class SortedLabels {

    /** A row of the mean weight is listed this often, unless the weights are whole numbers. */
    private static final int PER_WEIGHT = 16;

    /** The copies of so many rows are counted at a time. */
    private static final int KINDS = 256;

    private static final double GOLDEN = (Math.sqrt(5) - 1) / 2;

    private SortedLabels() {}

    static double[] of(BlockSamples samples, int column, int limit) {
        double share = limit / (double) samples.rows();
        Collecting<RawBlock, double[]> raw =
                (list, block, kernels) -> list.add(listed(block.labels(), block.tags(), share, r -> 0.5));
        Collecting<Block, double[]> mapped = (list, any, kernels) -> {
            PanelBlock block = PanelBlock.of(any);
            double[] labels = new double[block.rows()];
            Arrays.setAll(labels, r -> block.label(r, column));

            double[] drawn = listed(labels, block.tags(), share, draws(block));
            if (drawn.length > 0) {
                list.add(drawn);
            }
        };
        List<double[]> parts = samples.origin()
                .filter(origin -> share >= 1)
                .<List<double[]>>map(origin -> origin.rows().accumulate(raw))
                .orElseGet(() -> samples.accumulate(mapped));
        double[] labels =
                new double[parts.stream().mapToInt(part -> part.length).sum()];
        int at = 0;
        for (double[] part : parts) {
            System.arraycopy(part, 0, labels, at, part.length);
            at += part.length;
        }
        RadixSort.sort(labels);
        return labels;
    }

    /** Draws by the hash, for one row after another. Copies of a row go round the circle, or all or none would be taken. */
    private static IntToDoubleFunction draws(PanelBlock block) {
        long seed = Seeds.derive(0, "labels");
        long[] keys = new long[KINDS];
        int[] copies = new int[KINDS];
        return r -> {
            long key = block.key(r);
            int slot = Long.hashCode(key) & (KINDS - 1);
            copies[slot] = keys[slot] == key ? copies[slot] + 1 : 0;
            keys[slot] = key;
            return (Seeds.uniform(seed, key) + GOLDEN * copies[slot]) % 1;
        };
    }

    /** Lists each label as often as its weight calls for, but at most {@code share} times on average. A draw does the rounding. */
    private static double[] listed(double[] labels, RowTags tags, double share, IntToDoubleFunction draw) {
        if (share >= 1 && !tags.has(RowTags.Kind.WEIGHT)) {
            return labels;
        }
        double[] copies = tags.get(RowTags.Kind.COPIES);
        DoubleStream.Builder listed = DoubleStream.builder();
        for (int r = 0; r < labels.length; r++) {
            double times =
                    Math.min(share * tags.weight(r), copies.length > 0 ? copies[r] : PER_WEIGHT * tags.weight(r));
            for (double k = draw.applyAsDouble(r); k < times; k++) {
                listed.add(labels[r]);
            }
        }
        return listed.build().toArray();
    }
}
