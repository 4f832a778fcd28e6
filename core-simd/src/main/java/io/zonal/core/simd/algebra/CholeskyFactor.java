package io.zonal.core.simd.algebra;

import io.zonal.api.Matrix;
import io.zonal.api.core.Factorisation;
import io.zonal.core.simd.lanes.Primitives;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code A = L L'}, by rows, so that all the work is in long inner products. */
final class CholeskyFactor implements Factorisation {
    /** Each row of {@code L}, before its diagonal. */
    private final double[][] lower;

    private final double[] diagonal;
    private final Primitives loops;

    /** The rows of the inverse of {@code L}, up to and with the diagonal, once they are needed. */
    private double @Nullable [][] inverse;

    private CholeskyFactor(int size, Primitives loops) {
        this.lower = new double[size][];
        this.diagonal = new double[size];
        this.loops = loops;
    }

    static Optional<CholeskyFactor> of(Matrix symmetric, Primitives loops) {
        CholeskyFactor factor = new CholeskyFactor(symmetric.rows(), loops);
        for (int i = 0; i < symmetric.rows(); i++) {
            double[] row = factor.forward(Arrays.copyOf(symmetric.row(i), i));
            double square = symmetric.get(i, i) - loops.dot(row, row);
            if (!(square > 0 && square < Double.POSITIVE_INFINITY)) {
                return Optional.empty();
            }
            factor.lower[i] = row;
            factor.diagonal[i] = Math.sqrt(square);
        }
        return Optional.of(factor);
    }

    /** Tells whether every pivot stands clear of the rounding of the largest. */
    boolean hasFullRank() {
        double least = Double.POSITIVE_INFINITY;
        double most = 0;
        for (double root : diagonal) {
            least = Math.min(least, root * root);
            most = Math.max(most, root * root);
        }
        return least > 10 * diagonal.length * Math.ulp(1.0) * most;
    }

    /** Solves with the leading rows of {@code L}, in place. */
    private double[] forward(double[] values) {
        for (int j = 0; j < values.length; j++) {
            values[j] = (values[j] - loops.dot(lower[j], values)) / diagonal[j];
        }
        return values;
    }

    @Override
    public double[] solve(double[] rightSide) {
        double[] x = forward(rightSide.clone());
        for (int j = x.length - 1; j >= 0; j--) {
            x[j] /= diagonal[j];
            loops.addScaled(x, -x[j], lower[j]);
        }
        return x;
    }

    @Override
    public double logDeterminant() {
        return 2 * Arrays.stream(diagonal).map(Math::log).sum();
    }

    private double[][] inverse() {
        if (inverse == null) {
            double[][] rows = new double[diagonal.length][];
            for (int i = 0; i < rows.length; i++) {
                rows[i] = new double[i + 1];
                for (int k = 0; k < i; k++) {
                    loops.addScaled(rows[i], -lower[i][k] / diagonal[i], rows[k]);
                }
                rows[i][i] = 1 / diagonal[i];
            }
            inverse = rows;
        }
        return inverse;
    }

    @Override
    public double[] inverseDiagonal() {
        double[] sums = new double[diagonal.length];
        for (double[] row : inverse()) {
            for (int j = 0; j < row.length; j++) {
                sums[j] += row[j] * row[j];
            }
        }
        return sums;
    }

    /** With {@code X} the inverse of {@code L}, it is the sum of {@code x' corner x} over the rows of its own corner. */
    @Override
    public double traceOfInverseTimes(Matrix corner) {
        int first = diagonal.length - corner.rows();
        double[][] below = new double[corner.rows()][];
        Arrays.setAll(below, j -> Arrays.copyOf(corner.row(j), j));
        double trace = 0;
        for (int i = first; i < diagonal.length; i++) {
            double[] x = Arrays.copyOfRange(inverse()[i], first, i + 1);
            for (int j = 0; j < x.length; j++) {
                trace += x[j] * (2 * loops.dot(below[j], x) + corner.get(j, j) * x[j]);
            }
        }
        return trace;
    }
}
