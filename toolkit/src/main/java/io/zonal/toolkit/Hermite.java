package io.zonal.toolkit;

import io.zonal.api.Matrix;
import io.zonal.api.core.LinearAlgebra;

/** The Hermite polynomials {@code He_k}, scaled to be orthonormal for a standard normal variable. */
public final class Hermite {
    private Hermite() {}

    /** Returns {@code He_k(x)}, by the recurrence {@code sqrt(k+1) He_{k+1} = x He_k - sqrt(k) He_{k-1}}. */
    public static double value(int degree, double x) {
        double older = 0;
        double newer = 1;
        for (int k = 0; k < degree; k++) {
            double next = (x * newer - Math.sqrt(k) * older) / Math.sqrt(k + 1.0);
            older = newer;
            newer = next;
        }
        return newer;
    }

    /** Returns the roots of {@code He_k} in descending order: the eigenvalues of its recurrence. */
    public static double[] roots(int degree, LinearAlgebra algebra) {
        Matrix recurrence = Matrix.of(degree, degree, (i, j) -> Math.abs(i - j) == 1 ? Math.sqrt(Math.max(i, j)) : 0);
        return algebra.eigen(recurrence).values();
    }
}
