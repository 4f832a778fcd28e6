package io.zonal.core.simd.algebra;

import io.zonal.api.Matrix;
import io.zonal.api.core.Factorisation;
import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code A = R' D^-1 R}, where {@code R} is upper triangular and {@code D} is its diagonal. Row {@code i} of {@code R} is that of
 * {@code A}, less {@code R[k, i] / D[k]} times each row {@code k} above it. The same steps take the identity to a lower triangle
 * {@code X}, with {@code A^-1 = X' D^-1 X}. Nearly all the work is in register tiles.
 */
final class CholeskyFactor implements Factorisation {
    /** The rows that are summed at a time, so that they stay in cache from tile to tile. */
    private static final int CHUNK = 64;

    private final int size;
    private final int stride;
    private final int[] starts;

    /** The rows of {@code R}. What stands left of the diagonal means nothing. */
    private final double[] upper;

    /** {@code -1 / D}. */
    private final double[] weights;

    private final Primitives loops;

    /** The rows of {@code X}, once they are needed. */
    private double @Nullable [] lower;

    private CholeskyFactor(int size, Primitives loops) {
        this.size = size;
        this.stride = Layout.spreadStride(size);
        this.starts = new int[size];
        this.upper = new double[Math.multiplyExact(Layout.bandedRows(size), stride)];
        this.weights = new double[size];
        this.loops = loops;
        for (int i = 0; i < size; i++) {
            starts[i] = i * stride;
        }
    }

    /** Reads the lower triangle, and returns nothing unless the matrix is positive definite. */
    static Optional<CholeskyFactor> of(Matrix symmetric, Primitives loops) {
        CholeskyFactor factor = new CholeskyFactor(symmetric.rows(), loops);
        for (int j = 0; j < factor.size; j++) {
            factor.setColumn(j, symmetric);
        }
        for (int i = 0; i < factor.size; i++) {
            if (!factor.eliminate(i)) {
                return Optional.empty();
            }
        }
        return Optional.of(factor);
    }

    private void setColumn(int j, Matrix symmetric) {
        for (int i = 0; i <= j; i++) {
            upper[i * stride + j] = symmetric.get(j, i);
        }
    }

    /** Finishes a row of {@code R}, and tells whether its pivot is positive. */
    private boolean eliminate(int row) {
        int band = row - row % Layout.BAND;
        for (int from = 0; row == band && from < band; from += CHUNK) {
            addToBand(upper, band, from, Layout.alignedColumn(band), size);
        }
        addWithinBand(upper, row, row, size);
        weights[row] = -1 / upper[starts[row] + row];
        return weights[row] < 0 && weights[row] > Double.NEGATIVE_INFINITY;
    }

    /** Takes some columns of a band of rows through the steps of one chunk of the rows above it. */
    private void addToBand(double[] rows, int band, int from, int firstColumn, int endColumn) {
        int to = Math.min(band, from + CHUNK);
        loops.addBand(upper, rows, starts, weights, from, to, band, firstColumn, endColumn, rows, stride);
    }

    /** Takes some columns of one row through the steps of the rows above it in its band. */
    private void addWithinBand(double[] rows, int row, int firstColumn, int endColumn) {
        for (int k = row - row % Layout.BAND; k < row; k++) {
            loops.addScaled(
                    rows,
                    starts[row] + firstColumn,
                    weights[k] * upper[starts[k] + row],
                    rows,
                    starts[k] + firstColumn,
                    endColumn - firstColumn);
        }
    }

    /** Tells whether every pivot stands clear of the rounding of the largest. */
    boolean hasFullRank() {
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (double weight : weights) {
            least = Math.min(least, -weight);
            most = Math.max(most, -weight);
        }
        return least > 10 * size * Math.ulp(1.0) * most;
    }

    @Override
    public double[] solve(double[] rightSide) {
        if (rightSide.length != size) {
            throw new IllegalArgumentException("sizes differ: " + size + " and " + rightSide.length);
        }
        double[] x = rightSide.clone();
        for (int k = 0; k < size; k++) {
            loops.addScaled(x, k + 1, weights[k] * x[k], upper, starts[k] + k + 1, size - k - 1);
        }
        for (int k = size - 1; k >= 0; k--) {
            x[k] = weights[k] * (loops.dot(upper, starts[k] + k + 1, x, k + 1, size - k - 1) - x[k]);
        }
        return x;
    }

    @Override
    public double logDeterminant() {
        double sum = 0;
        for (double weight : weights) {
            sum -= Math.log(-weight);
        }
        return sum;
    }

    private double[] lower() {
        if (lower == null) {
            double[] rows = new double[upper.length];
            for (int row = 0; row < size; row++) {
                for (int from = 0; row % Layout.BAND == 0 && from < row; from += CHUNK) {
                    addToBand(rows, row, from, 0, Math.min(row, from + CHUNK));
                }
                addWithinBand(rows, row, 0, row);
                rows[starts[row] + row] = 1;
            }
            lower = rows;
        }
        return lower;
    }

    @Override
    public double[] inverseDiagonal() {
        double[] rows = lower();
        double[] sums = new double[size];
        for (int i = 0; i < size; i++) {
            addSquares(sums, -weights[i], rows, starts[i], i + 1);
        }
        return sums;
    }

    private static void addSquares(double[] sums, double factor, double[] rows, int start, int count) {
        for (int j = 0; j < count; j++) {
            sums[j] += factor * rows[start + j] * rows[start + j];
        }
    }
}
