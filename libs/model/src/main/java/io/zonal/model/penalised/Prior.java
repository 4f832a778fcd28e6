package io.zonal.model.penalised;

/** A normal prior on a run of coefficients, whose variances are learned from the evidence by the rule of MacKay. */
abstract class Prior {
    /** Variances stay between this and its inverse, so that the equations stay regular. */
    static final double LEAST_VARIANCE = 1e-9;

    /** Returns the number of coefficients. */
    abstract int size();

    /** Adds a multiple of one row of the inverse covariance, up to its diagonal, to some sums. */
    abstract void addPrecision(int row, double factor, double[] sums, int from);

    /** Returns the logarithm of the determinant of the inverse covariance. */
    abstract double logDeterminant();

    /** Returns the quadratic form of the inverse covariance. */
    abstract double penalty(double[] coefficients, int from);

    /** Notes the coefficients of a solution, and returns how many of them the data determine. */
    abstract double note(Solution solution, int from);

    /** Moves the variances to what has been noted since the last call. */
    abstract void learn();

    static double bounded(double variance) {
        return Math.max(LEAST_VARIANCE, Math.min(1 / LEAST_VARIANCE, variance));
    }
}
