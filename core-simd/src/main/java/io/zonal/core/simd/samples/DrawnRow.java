package io.zonal.core.simd.samples;

import io.zonal.api.Seeds;
import io.zonal.api.data.Block;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.kernel.PanelBlock;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.toolkit.order.RadixSort;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One row, copied out of its block, with the uniform draw that places it in a shuffled order. */
final class DrawnRow implements Serializable {
    private static final long serialVersionUID = 1;

    private final double draw;
    private final long key;
    private final float[] direction;
    private final double radius;
    private final double[] labels;
    private final double weight;
    private final RowTags tags;

    private DrawnRow(double draw, PanelBlock block, int row) {
        this.draw = draw;
        this.key = block.key(row);
        this.direction = new float[block.dimension()];
        for (int j = 0; j < direction.length; j++) {
            direction[j] = block.panel()[Layout.at(row, j)];
        }
        this.radius = block.radius(row);
        this.labels = block.labelsOf(row, new double[block.labelCount()]);
        this.weight = block.weight(row);
        this.tags = block.tags().select(row);
    }

    /** Returns the first {@code limit} rows, by draw, of those whose draw lies in {@code [from, to)}. */
    static List<DrawnRow> between(Samples samples, long seed, double from, double to, int limit) {
        Collecting<Block, DrawnRow> pass = (rows, any, kernels) -> {
            PanelBlock block = PanelBlock.of(any);
            for (int r = 0; r < block.rows(); r++) {
                double draw = Seeds.uniform(seed, block.key(r));
                if (draw >= from && draw < to) {
                    rows.add(new DrawnRow(draw, block, r));
                }
            }
            if (rows.size() > 2L * limit) {
                keepFirst(rows, limit);
            }
        };
        List<DrawnRow> rows = samples.accumulate(pass);
        keepFirst(rows, limit);
        return rows;
    }

    private static void keepFirst(List<DrawnRow> rows, int limit) {
        // Sorting numbers is far quicker than sorting objects, and leaves only near ties. Each holds a rough draw and a
        // position.
        DrawnRow[] unsorted = rows.toArray(DrawnRow[]::new);
        double[] order = new double[unsorted.length];
        int steps = 1 << 22;
        Arrays.setAll(order, k -> Math.floor(unsorted[k].draw * steps) * 0x1p31 + k);
        RadixSort.sort(order);
        for (int k = 0; k < order.length; k++) {
            rows.set(k, unsorted[(int) ((long) order[k] & Integer.MAX_VALUE)]);
        }
        rows.sort((a, b) -> a.draw == b.draw ? Long.compare(a.key, b.key) : Double.compare(a.draw, b.draw));
        rows.subList(Math.min(limit, rows.size()), rows.size()).clear();
    }

    /** Packs rows into full blocks, each made when it is reached. */
    static Stream<Block> toBlocks(List<DrawnRow> rows) {
        return IntStream.iterate(0, start -> start < rows.size(), start -> start + Layout.ROWS)
                .mapToObj(start -> toBlock(rows.subList(start, Math.min(rows.size(), start + Layout.ROWS))));
    }

    private static Block toBlock(List<DrawnRow> rows) {
        int dimension = rows.get(0).direction.length;
        float[] panel = Layout.panel(dimension);
        double[][] labels = new double[rows.get(0).labels.length][rows.size()];
        for (int r = 0; r < rows.size(); r++) {
            rows.get(r).copyTo(r, panel, labels);
        }
        return new PanelBlock(
                dimension,
                panel,
                rows.stream().mapToDouble(row -> row.radius).toArray(),
                labels,
                rows.stream().mapToDouble(row -> row.weight).toArray(),
                rows.stream().mapToLong(row -> row.key).toArray(),
                RowTags.joined(rows.stream().map(row -> row.tags).toList()));
    }

    private void copyTo(int row, float[] panel, double[][] labelColumns) {
        for (int j = 0; j < direction.length; j++) {
            panel[Layout.at(row, j)] = direction[j];
        }
        for (int k = 0; k < labels.length; k++) {
            labelColumns[k][row] = labels[k];
        }
    }
}
