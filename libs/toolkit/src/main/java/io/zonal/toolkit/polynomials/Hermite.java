package io.zonal.toolkit.polynomials;

import io.zonal.api.Matrix;
import io.zonal.api.core.LinearAlgebra;
import java.util.stream.IntStream;

/** The Hermite polynomials {@code He_k}, scaled to be orthonormal for a standard normal variable. */
public final class Hermite {
    private Hermite() {}

    /** Returns {@code He_k(x)}, by the recurrence {@code sqrt(k+1) He_{k+1} = x He_k - sqrt(k) He_{k-1}}. */
    public static double value(int degree, double x) {
        double older = 0;
        double newer = 1;
        for (int k = 1; k <= degree; k++) {
            double next = step(k, x, newer, older);
            older = newer;
            newer = next;
        }
        return newer;
    }

    /** Fills in {@code He_0(x), He_1(x), ...}. */
    public static void values(double x, double[] values) {
        values(x, values, 0, values.length);
    }

    /** Writes so many of them, from a position on. */
    public static void values(double x, double[] values, int at, int count) {
        values[at] = 1;
        for (int k = 1; k < count; k++) {
            values[at + k] = step(k, x, values[at + k - 1], k > 1 ? values[at + k - 2] : 0);
        }
    }

    private static double step(int k, double x, double previous, double beforeThat) {
        return (x * previous - Math.sqrt(k - 1.0) * beforeThat) / Math.sqrt(k);
    }

    /** Returns the roots of {@code He_k} in descending order: the eigenvalues of its recurrence. */
    public static double[] roots(int degree, LinearAlgebra algebra) {
        Matrix recurrence = Matrix.of(degree, degree, (i, j) -> Math.abs(i - j) == 1 ? Math.sqrt(Math.max(i, j)) : 0);
        return algebra.eigen(recurrence).values();
    }

    /** Returns {@code beta_{k,l}(r)} in {@code He_k(r t) = sum_l beta_{k,l}(r) Q_l(t)}; {@code k - l} is even, and not negative. */
    public static Curve radialFactor(int dimension, int k, int l) {
        int order = (k - l) / 2;
        double shape = l + dimension / 2.0 - 1;
        double scale = (order % 2 == 0 ? 1 : -1)
                * Math.sqrt(Counting.factorial(k) * new Gegenbauer(dimension).harmonics(l))
                / risingByTwos(dimension, order + l);
        return radius -> scale * Math.pow(radius, l) * laguerre(order, shape, radius * radius / 2);
    }

    /** Returns the mean square of {@link #radialFactor} for Gaussian inputs: the share of {@code He_k} in degree l. */
    public static double radialEnergy(int dimension, int k, int l) {
        int order = (k - l) / 2;
        return Counting.factorial(k)
                * new Gegenbauer(dimension).harmonics(l)
                / (risingByTwos(dimension, order + l) * Math.pow(2, order) * Counting.factorial(order));
    }

    private static double risingByTwos(int first, int factors) {
        return IntStream.range(0, factors).mapToDouble(j -> first + 2.0 * j).reduce(1, (a, b) -> a * b);
    }

    private static double laguerre(int order, double shape, double x) {
        double older = 0;
        double newer = 1;
        for (int n = 0; n < order; n++) {
            double next = ((2 * n + 1 + shape - x) * newer - (n + shape) * older) / (n + 1);
            older = newer;
            newer = next;
        }
        return newer;
    }
}
