package io.zonal.core.simd.kernel;

import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.api.data.RawBlock;
import io.zonal.core.simd.lanes.Primitives;
import java.util.Arrays;

/** Kernels on raw rows, all in double precision, so that a large offset costs no accuracy. */
public final class RawKernels {
    private RawKernels() {}

    /** Maps raw rows, splits them into radius and direction, and gives each its key and a weight of 1. */
    public static PanelBlock standardise(RawBlock raw, AffineMap map, Primitives loops) {
        double[][] x = map.columns().stream()
                .map(column -> shifted(raw.column(column.source()), column.centre(), column.factor()))
                .toArray(double[][]::new);
        double[][] mixed =
                map.mixingMatrix().map(matrix -> mix(matrix, x, loops)).orElse(x);
        double[] weights = new double[raw.rows()];
        Arrays.fill(weights, 1);
        return PanelBlock.ofColumns(mixed, new double[][] {raw.labels()}, weights, keys(raw));
    }

    /** Returns {@code (column - centre) * factor}. */
    public static double[] shifted(double[] column, double centre, double factor) {
        double[] result = new double[column.length];
        for (int r = 0; r < result.length; r++) {
            result[r] = (column[r] - centre) * factor;
        }
        return result;
    }

    private static double[][] mix(Matrix matrix, double[][] x, Primitives loops) {
        double[][] mixed = new double[x.length][x[0].length];
        for (int i = 0; i < x.length; i++) {
            for (int j = 0; j < x.length; j++) {
                if (matrix.get(i, j) != 0) {
                    loops.addScaled(mixed[i], matrix.get(i, j), x[j]);
                }
            }
        }
        return mixed;
    }

    private static long[] keys(RawBlock raw) {
        long[] keys = new long[raw.rows()];
        for (int j = 0; j <= raw.dimension(); j++) {
            double[] column = j < raw.dimension() ? raw.column(j) : raw.labels();
            for (int r = 0; r < keys.length; r++) {
                // Adding 0.0 turns -0.0 into 0.0.
                long bits = (keys[r] ^ Double.doubleToRawLongBits(column[r] + 0.0)) * 0x9e3779b97f4a7c15L;
                keys[r] = bits ^ (bits >>> 32);
            }
        }
        return keys;
    }
}
