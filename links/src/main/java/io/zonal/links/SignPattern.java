package io.zonal.links;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.toolkit.polynomials.Curve;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erf;

/** The function that is 1 on the far right, changes sign at k cuts, and is orthogonal to {@code He_0 .. He_{k-1}}. */
final class SignPattern implements Curve {
    private static final long serialVersionUID = 1;

    /** Descending. */
    private final double[] cuts;

    private SignPattern(double[] cuts) {
        this.cuts = cuts;
    }

    /** Finds the cuts by Newton's method. They lie near 0.69 times the roots of {@code He_k}. */
    static SignPattern solve(int k, LinearAlgebra algebra) {
        double[] cuts = Vectors.scaled(0.69, Hermite.roots(k, algebra));
        for (int iteration = 0; iteration < 50; iteration++) {
            double[] correlations =
                    IntStream.range(0, k).mapToDouble(j -> correlation(cuts, j)).toArray();
            Matrix slopes = Matrix.of(k, k, (j, i) -> -jump(i) * density(cuts[i]) * Hermite.value(j, cuts[i]));
            double[] step = algebra.solve(slopes, correlations);
            Vectors.addScaled(cuts, -1, step);
            if (Vectors.norm(step) < 1e-11) {
                return new SignPattern(cuts);
            }
        }
        throw new ArithmeticException("the cuts of sign pattern " + k + " did not converge");
    }

    /** {@code E[y He_j]}, from the integral of {@code He_j phi} above c, which is {@code He_{j-1}(c) phi(c) / sqrt(j)}. */
    private static double correlation(double[] cuts, int j) {
        double sum = j > 0 ? 0 : cuts.length % 2 == 0 ? 1 : -1;
        for (int i = 0; i < cuts.length; i++) {
            double c = cuts[i];
            sum += jump(i)
                    * (j > 0
                            ? Hermite.value(j - 1, c) * density(c) / Math.sqrt(j)
                            : (1 - Erf.value(c / Math.sqrt(2))) / 2);
        }
        return sum;
    }

    private static double jump(int cut) {
        return cut % 2 == 0 ? 2 : -2;
    }

    private static double density(double x) {
        return Math.exp(-x * x / 2) / Math.sqrt(2 * Math.PI);
    }

    double[] cuts() {
        return cuts.clone();
    }

    @Override
    public double at(double index) {
        int above = 0;
        while (above < cuts.length && index < cuts[above]) {
            above++;
        }
        return above % 2 == 0 ? 1 : -1;
    }
}
