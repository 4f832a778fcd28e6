package io.zonal.api.core;

import io.zonal.api.Matrix;

/** A symmetric, positive definite matrix {@code A}, factored. It serves one thread. */
public interface Factorisation {
    /** Solves {@code A x = rightSide}. */
    double[] solve(double[] rightSide);

    /** Returns the logarithm of its determinant. */
    double logDeterminant();

    /** Returns the diagonal of its inverse. */
    double[] inverseDiagonal();

    /** Returns the trace of its inverse times a symmetric matrix, which stands in the last rows and columns. */
    double traceOfInverseTimes(Matrix corner);
}
