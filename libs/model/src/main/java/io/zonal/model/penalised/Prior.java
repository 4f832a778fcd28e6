package io.zonal.model.penalised;

import java.util.stream.IntStream;

/** A normal prior on a run of coefficients, whose variances are learned from the evidence by the rule of MacKay. */
abstract class Prior {
    /** Variances stay between this and its inverse, so that the equations stay regular. */
    static final double LEAST_VARIANCE = 1e-9;

    /** Returns the number of coefficients. */
    abstract int size();

    /** Returns an entry of the inverse covariance. */
    abstract double precision(int i, int j);

    /** Returns the logarithm of the determinant of the inverse covariance. */
    abstract double logDeterminant();

    /** Returns the quadratic form of the inverse covariance. */
    double penalty(double[] coefficients, int from) {
        return IntStream.range(0, size())
                .mapToDouble(k -> precision(k, k) * coefficients[from + k] * coefficients[from + k])
                .sum();
    }

    /** Notes the coefficients of a solution, and returns how many of them the data determine. */
    abstract double note(Solution solution, int from);

    /** Moves the variances to what has been noted since the last call. */
    abstract void learn();

    static double bounded(double variance) {
        return Math.max(LEAST_VARIANCE, Math.min(1 / LEAST_VARIANCE, variance));
    }
}
