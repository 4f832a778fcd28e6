package io.zonal.api.core;

import io.zonal.api.Matrix;

/** Eigenvalues, in descending order, with their unit eigenvectors. */
public interface Eigenpairs {
    /** Returns the eigenvalues. */
    double[] values();

    /** Returns the eigenvectors, one per row. */
    Matrix vectors();

    /** Returns false if an iteration stopped at its limit, short of its tolerance. */
    boolean converged();
}
