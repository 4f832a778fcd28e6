package io.zonal.toolkit.polynomials;

/** Counts, as doubles, so that sizes far too large to allocate can still be reported. */
public final class Counting {
    private Counting() {}

    /** Returns {@code C(n, k)}, or 0 outside {@code 0 <= k <= n}. It is exact up to about 1e15 / k. */
    public static double binomial(double n, int k) {
        if (k < 0 || k > n) {
            return 0;
        }
        double value = 1;
        for (int i = 1; i <= k; i++) {
            value = value * (n - k + i) / i;
        }
        return value;
    }

    /** Returns {@code n!}. */
    public static double factorial(int n) {
        return n < 2 ? 1 : n * factorial(n - 1);
    }

    /** Returns the number of distinct entries of a symmetric tensor. */
    public static double monomials(int dimension, int order) {
        return binomial(dimension + order - 1.0, order);
    }
}
