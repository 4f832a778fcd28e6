package io.zonal.core.simd.kernel;

import io.zonal.api.Seeds;
import io.zonal.api.data.RawBlock;
import java.util.Arrays;

/** Hashes of the content of rows. */
public final class RowHashes {
    /** Irrational, so that round values do not lie where rounding could move them to the next step. */
    private static final double STEPS = 1000 * Math.sqrt(2);

    private RowHashes() {}

    /**
     * Hashes each label with its scaled row, rounded to three digits. So a new unit or origin for a column, or a column
     * that is dropped, leaves the folds as they were.
     */
    static long[] keys(double[][] x, double[] labels) {
        double[] largest = new double[labels.length];
        for (double[] column : x) {
            raise(largest, column);
        }
        long[] keys = new long[labels.length];
        double[] steps = new double[labels.length];
        for (int r = 0; r < keys.length; r++) {
            // Adding 0.0 turns -0.0 into 0.0.
            long label = mix(0, Double.doubleToRawLongBits(labels[r] + 0.0));
            keys[r] = mix(label, Double.doubleToRawLongBits(largest[r] * STEPS) >>> 42);
            steps[r] = largest[r] > 0 ? STEPS / largest[r] : 0;
        }
        for (double[] column : x) {
            hash(keys, column, steps);
        }
        return keys;
    }

    // Each loop over rows is a method of its own, which is compiled sooner, and only once.

    private static void raise(double[] largest, double[] column) {
        for (int r = 0; r < column.length; r++) {
            largest[r] = Math.max(largest[r], Math.abs(column[r]));
        }
    }

    private static void hash(long[] keys, double[] column, double[] steps) {
        for (int r = 0; r < keys.length; r++) {
            keys[r] = mix(keys[r], (int) (column[r] * steps[r]));
        }
    }

    /** Returns the sum over rows of a hash of every bit of the row. */
    public static long fingerprint(RawBlock raw) {
        long[] hashes = new long[raw.rows()];
        for (int j = 0; j <= raw.dimension(); j++) {
            double[] column = j < raw.dimension() ? raw.column(j) : raw.labels();
            for (int r = 0; r < hashes.length; r++) {
                hashes[r] = Seeds.derive(hashes[r], Double.doubleToRawLongBits(column[r] + 0.0));
            }
        }
        return Arrays.stream(hashes).sum();
    }

    private static long mix(long key, long value) {
        long bits = (key ^ value) * 0x9e3779b97f4a7c15L;
        return bits ^ (bits >>> 32);
    }
}
