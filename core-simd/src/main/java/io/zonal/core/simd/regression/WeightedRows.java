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
        return squaredDistances(
                places,
                Arrays.stream(places)
                        .mapToDouble(coordinate -> coordinate[anchor])
                        .toArray());
    }

    /** Takes some points by coordinate. */
    static double[] squaredDistances(double[][] points, double[] from) {
        double[] squares = new double[points[0].length];
        for (int j = 0; j < from.length; j++) {
            double[] coordinate = points[j];
            double here = from[j];
            for (int i = 0; i < squares.length; i++) {
                squares[i] += (coordinate[i] - here) * (coordinate[i] - here);
            }
        }
        return squares;
    }

    /** Returns a squared distance just past that of the last neighbour, and above 0 even if all are copies. */
    private static double reach(double[] squares, int neighbours) {
        double[] copy = squares.clone();
        int last = Math.min(neighbours, copy.length) - 1;
        Selection.select(copy, last);
        return 1.001 * copy[last] + 1e-100;
    }

    private Matrix covariance(double[] squares, double reach, DoubleUnaryOperator kernel) {
        int inside = 0;
        for (double square : squares) {
            inside += square < reach ? 1 : 0;
        }
        int[] starts = new int[inside];
        double[] weights = new double[inside];
        for (int i = 0, k = 0; k < inside; i++) {
            if (squares[i] < reach) {
                starts[k] = rows.start(i);
                weights[k++] = kernel.applyAsDouble(squares[i]);
            }
        }
        double[] sums = new double[DoubleRows.gramLength(width + 1)];
        rows.addGram(backend.newPrimitives(), starts, weights, 0, inside, sums, 0);
        Matrix gram = DoubleRows.gram(sums, 0, width + 1);
        double weight = gram.get(width, width);
        return Matrix.of(
                width, width, (i, j) -> (gram.get(i, j) - gram.get(width, i) * gram.get(width, j) / weight) / weight);
    }
}
