package io.zonal.tables.coding;

import static java.util.Objects.requireNonNull;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stored rows hold: the gaps of each column, the rows of each level and class, and perhaps the medians. */
final class Profile implements Serializable {
    private static final long serialVersionUID = 1;

    /** For each predictor, and last for the target, the rows of each stored level; none for numbers. */
    private final long[][] levels;

    /** The same, where a row counts as the observations that it stands for. */
    private final double[][] observations;

    private final boolean hasCounts;
    private final long[] gaps;
    private final @Nullable MedianSketch[] sketches;
    private long rows;
    private long rowsWithGaps;

    /**
     * The pass that finds it.
     *
     * @param codes for each predictor, and last for the target, how many codes it may hold; 0 for numbers
     */
    record Pass(List<Integer> codes, boolean findsMedians, boolean hasCounts) implements Reducer<RawBlock, Profile> {
        @Override
        public Profile start() {
            return new Profile(this);
        }

        @Override
        public void add(Profile profile, RawBlock block, Kernels kernels) {
            profile.add(block);
        }

        @Override
        public void merge(Profile earlier, Profile later) {
            earlier.merge(later);
        }

        /** Makes no pass if there is nothing to find. */
        Profile over(Blocks<RawBlock> blocks, long count, boolean hasGaps) {
            if (hasGaps || findsMedians || codes.stream().anyMatch(levels -> levels > 0)) {
                return blocks.accumulate(this);
            }
            Profile profile = start();
            profile.rows = count;
            return profile;
        }
    }

    private Profile(Pass pass) {
        this.levels = pass.codes().stream().map(long[]::new).toArray(long[][]::new);
        this.observations = pass.codes().stream().map(double[]::new).toArray(double[][]::new);
        this.hasCounts = pass.hasCounts();
        this.gaps = new long[levels.length];
        this.sketches = new MedianSketch[levels.length];
        for (int j = 0; j < levels.length - 1 && pass.findsMedians(); j++) {
            sketches[j] = levels[j].length == 0 ? new MedianSketch() : null;
        }
    }

    private void add(RawBlock block) {
        BitSet incomplete = new BitSet();
        for (int j = 0; j < levels.length; j++) {
            add(j, j < block.dimension() ? block.column(j) : block.labels(), block.tags(), incomplete);
        }
        rows += block.rows();
        rowsWithGaps += incomplete.cardinality();
    }

    private void add(int column, double[] values, RowTags tags, BitSet incomplete) {
        MedianSketch sketch = sketches[column];
        for (int r = 0; r < values.length; r++) {
            if (Double.isNaN(values[r])) {
                gaps[column]++;
                incomplete.set(r);
            } else if (sketch != null) {
                sketch.add(values[r]);
            } else if (levels[column].length > 0) {
                levels[column][(int) values[r]]++;
                observations[column][(int) values[r]] += hasCounts ? tags.weight(r) : 1;
            }
        }
    }

    private void merge(Profile other) {
        rows += other.rows;
        rowsWithGaps += other.rowsWithGaps;
        for (int j = 0; j < levels.length; j++) {
            gaps[j] += other.gaps[j];
            for (int level = 0; level < levels[j].length; level++) {
                levels[j][level] += other.levels[j][level];
                observations[j][level] += other.observations[j][level];
            }
            MedianSketch sketch = sketches[j];
            if (sketch != null) {
                sketch.merge(requireNonNull(other.sketches[j]));
            }
        }
    }

    long rows() {
        return rows;
    }

    long rowsWithGaps() {
        return rowsWithGaps;
    }

    long gaps(int column) {
        return gaps[column];
    }

    long[] levels(int column) {
        return levels[column];
    }

    double[] observations(int column) {
        return observations[column];
    }

    /** Returns a column's median, or NaN if none was asked for. */
    double median(int column) {
        MedianSketch sketch = sketches[column];
        return sketch == null ? Double.NaN : sketch.median();
    }
}
