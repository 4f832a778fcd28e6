package io.zonal.api.core;

/** A symmetric, positive definite matrix {@code A}, factored. It serves one thread. */
public interface Factorisation {
    /** Solves {@code A x = rightSide}. */
    double[] solve(double[] rightSide);

    /** Returns the logarithm of its determinant. */
    double logDeterminant();

    /** Returns the diagonal of its inverse. */
    double[] inverseDiagonal();
}
