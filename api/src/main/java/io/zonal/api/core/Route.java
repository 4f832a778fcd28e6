package io.zonal.api.core;

/** A way to compute with a harmonic moment. All routes give the same answer, at different costs. */
public enum Route {
    /** Stores the distinct entries of the moment tensor, in one pass: {@code m d^l / l!} work. */
    PACKED,
    /** Contracts the rows with a vector, in a pass or two for each product. */
    MATRIX_FREE,
    /** Sums over pairs of rows: {@code m^2 d} work at any degree, for the {@code 1 x (l-1)} split only. */
    PAIRS
}
