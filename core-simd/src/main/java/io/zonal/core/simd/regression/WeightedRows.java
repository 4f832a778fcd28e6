package io.zonal.core.simd.regression;

import io.zonal.api.Matrix;
import io.zonal.api.core.Regressions;
import io.zonal.core.simd.kernel.DoubleRows;
import io.zonal.core.simd.lanes.Backend;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.arrays.Selection;

/** Covariances of rows in memory, weighted by their distance from one of them. */
final class WeightedRows implements Regressions.Neighbourhoods {
    private static final int BUCKETS = 512;

    private final Backend backend;

    private final int width;

    /** Each row, followed by a 1, so that outer products hold the sums and the weight too. */
    private final DoubleRows rows;

    private final double[][] places;

    WeightedRows(Matrix values, Matrix places, Backend backend) {
        this.backend = backend;
        int count = values.rows();
        this.width = values.columns();
        this.places = places.transpose().toArray();
        this.rows = new DoubleRows(count, width + 1);
        for (int i = 0; i < count; i++) {
            double[] row = Arrays.copyOf(values.row(i), width + 1);
            row[width] = 1;
            rows.setRow(i, row);
        }
    }

    @Override
    public Matrix nearest(int anchor, int neighbours) {
        double[] squares = squaredDistances(anchor);
        double reach = reach(squares, neighbours);
        return covariance(squares, reach, square -> (1 - square / reach) * (1 - square / reach));
    }

    @Override
    public Matrix gaussian(int anchor, int neighbours) {
        double[] squares = squaredDistances(anchor);
        double variance = reach(squares, neighbours) / 4;
        return covariance(squares, 60 * variance, square -> Math.exp(-square / (2 * variance)))
                .times(1 / variance);
    }

    private double[] squaredDistances(int anchor) {
        return SquaredDistances.of(
                places,
                Arrays.stream(places)
                        .mapToDouble(coordinate -> coordinate[anchor])
                        .toArray());
    }

    /** Returns a squared distance just past that of the last neighbour, and above 0 even if all are copies. */
    private static double reach(double[] squares, int neighbours) {
        // Counting by the leading bits has no branch to mispredict, and leaves few values to select among.
        int[] counts = new int[BUCKETS];
        for (double square : squares) {
            counts[bucket(square)]++;
        }
        int last = Math.min(neighbours, squares.length) - 1;
        int bucket = 0;
        while (last >= counts[bucket]) {
            last -= counts[bucket++];
        }
        double[] candidates = new double[counts[bucket]];
        for (int i = 0, k = 0; k < candidates.length; i++) {
            if (bucket(squares[i]) == bucket) {
                candidates[k++] = squares[i];
            }
        }
        Selection.select(candidates, last);
        return 1.001 * candidates[last] + 1e-100;
    }

    /** Sixteen buckets for each power of two, around 1. */
    private static int bucket(double square) {
        return Math.max(
                0,
                Math.min(
                        BUCKETS - 1,
                        (int) (Double.doubleToRawLongBits(square) >> 48) - 16 * Double.MAX_EXPONENT + BUCKETS / 2));
    }

    private Matrix covariance(double[] squares, double reach, DoubleUnaryOperator kernel) {
        int[] near = new int[squares.length];
        int inside = 0;
        for (int i = 0; i < squares.length; i++) {
            near[inside] = i;
            // The sign bit, as half of all branches here would be mispredicted.
            inside += (int) (Double.doubleToRawLongBits(squares[i] - reach) >>> 63);
        }
        int[] starts = new int[inside];
        double[] weights = new double[inside];
        for (int k = 0; k < inside; k++) {
            starts[k] = rows.start(near[k]);
            weights[k] = kernel.applyAsDouble(squares[near[k]]);
        }
        double[] sums = new double[DoubleRows.gramLength(width + 1)];
        rows.addGram(backend.newPrimitives(), starts, weights, 0, inside, sums, 0);
        Matrix gram = DoubleRows.gram(sums, 0, width + 1);
        double weight = gram.get(width, width);
        return Matrix.of(
                width, width, (i, j) -> (gram.get(i, j) - gram.get(width, i) * gram.get(width, j) / weight) / weight);
    }
}
