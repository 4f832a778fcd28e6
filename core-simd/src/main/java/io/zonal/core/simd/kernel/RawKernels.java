package io.zonal.core.simd.kernel;

import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import java.util.Arrays;

/** Kernels on raw rows, all in double precision, so that a large offset costs no accuracy. */
public final class RawKernels {

    private RawKernels() {}

    /** Maps raw rows, splits them into radius and direction, and gives each its key and its weight. */
    public static PanelBlock standardise(RawBlock raw, AffineMap map, Workspace space) {
        double[][] x = scaled(raw, map, space);
        double[][] mixed =
                map.mixingMatrix().map(matrix -> mix(matrix, x, space)).orElse(x);
        double[] weights = new double[raw.rows()];
        Arrays.setAll(weights, raw.tags()::weight);
        return PanelBlock.ofColumns(
                mixed,
                new double[][] {raw.labels()},
                weights,
                RowHashes.keys(x, hashed(raw)),
                raw.tags().without(RowTags.Kind.PLACE).without(RowTags.Kind.TARGETS));
    }

    /** Returns the keys that {@link #standardise} gives. */
    public static long[] keys(RawBlock raw, AffineMap map, Workspace space) {
        return RowHashes.keys(scaled(raw, map, space), hashed(raw));
    }

    private static double[] hashed(RawBlock raw) {
        return raw.tags().has(RowTags.Kind.TARGETS) ? raw.tags().get(RowTags.Kind.TARGETS) : raw.labels();
    }

    private static double[][] scaled(RawBlock raw, AffineMap map, Workspace space) {
        double[][] x = space.doubleColumns(0, map.dimension(), raw.rows());
        for (int j = 0; j < x.length; j++) {
            AffineMap.Column column = map.columns().get(j);
            shift(raw.column(column.source()), column.centre(), column.factor(), x[j]);
        }
        return x;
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
}
