package io.zonal.core.simd.kernel;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.core.AffineMap;
import io.zonal.api.data.RawBlock;
import java.util.Arrays;

/** Kernels on raw rows, all in double precision, so that a large offset costs no accuracy. */
public final class RawKernels {
    /** Irrational, so that round values do not lie where rounding could move them to the next step. */
    private static final double STEPS = 1000 * Math.sqrt(2);

    private RawKernels() {}

    /** Maps raw rows, splits them into radius and direction, and gives each its key and a weight of 1. */
    public static PanelBlock standardise(RawBlock raw, AffineMap map, Workspace space) {
        double[][] x = space.doubleColumns(0, map.dimension(), raw.rows());
        for (int j = 0; j < x.length; j++) {
            AffineMap.Column column = map.columns().get(j);
            shift(raw.column(column.source()), column.centre(), column.factor(), x[j]);
        }
        double[][] mixed =
                map.mixingMatrix().map(matrix -> mix(matrix, x, space)).orElse(x);
        double[] weights = new double[raw.rows()];
        Arrays.fill(weights, 1);
        return PanelBlock.ofColumns(mixed, new double[][] {raw.labels()}, weights, keys(x, raw.labels()));
    }

    /** Sets {@code result = (column - centre) * factor}. */
    public static void shift(double[] column, double centre, double factor, double[] result) {
        for (int r = 0; r < result.length; r++) {
            result[r] = (column[r] - centre) * factor;
        }
    }

    /** Adds the square of each entry of a column to its row's sum. */
    public static void addSquares(double[] sums, double[] column) {
        for (int r = 0; r < sums.length; r++) {
            sums[r] += column[r] * column[r];
        }
    }

    private static double[][] mix(Matrix matrix, double[][] x, Workspace space) {
        double[][] mixed = space.doubleColumns(1, x.length, x[0].length);
        for (int i = 0; i < x.length; i++) {
            Arrays.fill(mixed[i], 0);
            for (int j = 0; j < x.length; j++) {
                if (matrix.get(i, j) != 0) {
                    space.loops().addScaled(mixed[i], matrix.get(i, j), x[j]);
                }
            }
        }
        return mixed;
    }

    /**
     * Hashes each label with its scaled row, rounded to three digits. So a new unit or origin for a column, or a column
     * that is dropped, leaves the folds as they were.
     */
    private static long[] keys(double[][] x, double[] labels) {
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
