package io.zonal.api.core;

/** A Lanczos iteration that goes on, for each request, from the products of the earlier ones. It serves one thread. */
public interface EigenSearch {
    /**
     * Finds eigenpairs at the ends of the spectrum.
     *
     * @param largest how many of the algebraically largest
     * @param smallest how many of the algebraically smallest
     * @param tolerance the residual to reach, relative to the width of the spectrum
     */
    Eigenpairs extremes(int largest, int smallest, double tolerance);

    /** Finds the one eigenpair whose value is farthest from 0. */
    Eigenpairs dominant(double tolerance);
}
