package io.zonal.core.simd.harmonic;

import io.zonal.toolkit.polynomials.Counting;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Polynomial;
import java.util.stream.IntStream;

/**
 * The coefficients {@code k_u} in {@code sum_u k_u Sym(z^(a-u), V[z^(b-u)])}: the form that one row's tensors take
 * between traceless tensors, where only patterns with {@code u} identities across the split survive.
 */
final class Patterns {
    private Patterns() {}

    /** Returns the coefficients of {@code Mat_{a,b}(H_l(z))}, which are also those of its transpose. */
    static double[] ofUnfolding(int dimension, int a, int b) {
        int l = a + b;
        Polynomial q = new Gegenbauer(dimension).polynomial(l);
        double[] patterns = new double[Math.min(a, b) + 1];
        for (int u = 0; u < patterns.length; u++) {
            // The share, among all ways to place u identities on l indices, of those that cross the split.
            double crossing = Counting.binomial(a, u) * Counting.binomial(b, u) * Counting.factorial(u);
            double all = Counting.factorial(l) / (Counting.factorial(l - 2 * u) * Counting.factorial(u) * (1 << u));
            patterns[u] = q.coefficient(l - 2 * u) * crossing / all;
        }
        return patterns;
    }

    /**
     * Returns the coefficients of {@code Mat_{a,b}(H_l(z))} times its transpose.
     *
     * <p>Every pattern commutes with the rotations that fix {@code z}, so it multiplies the part of {@code V} that has
     * degree {@code k} around {@code z} by a number, its gain. Gains multiply, and they vanish for {@code u < k}, so the
     * coefficients follow by back-substitution.
     */
    static double[] ofDiagonal(int dimension, int a, int b) {
        double[] unfolding = ofUnfolding(dimension, a, b);
        double[] patterns = new double[a + 1];
        for (int k = a; k >= 0; k--) {
            double wanted = gain(unfolding, dimension, a, k) * gain(unfolding, dimension, b, k);
            patterns[k] = (wanted - gain(patterns, dimension, a, k)) / gain(dimension, a, k, k);
        }
        return patterns;
    }

    private static double gain(double[] patterns, int dimension, int order, int k) {
        return IntStream.range(k, patterns.length)
                .mapToDouble(u -> patterns[u] * gain(dimension, order, u, k))
                .sum();
    }

    /** The gain of contracting with {@code z} from {@code order} down to {@code u}: one Gegenbauer derivative each. */
    private static double gain(int dimension, int order, int u, int k) {
        double gain = 1;
        for (int n = u + 1; n <= order; n++) {
            double p = n - k;
            double d = dimension + 2.0 * k;
            gain *= (p == 1 ? 1 : p * (d + p - 3) / (d + 2 * p - 4)) / n;
        }
        return gain;
    }
}
