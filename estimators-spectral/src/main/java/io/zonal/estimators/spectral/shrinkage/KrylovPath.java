package io.zonal.estimators.spectral.shrinkage;

import io.zonal.api.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Solutions of {@code (C + penalty) w = b} within the span of {@code b, C b, C^2 b, ...}, where Lanczos' method makes {@code C}
 * tridiagonal. With {@code k} vectors and no penalty that is partial least squares; with enough of them it is ridge regression.
 */
final class KrylovPath {
    /** A new vector with less than this share of the first one's image is rounding, and the span is complete. */
    private static final double EXHAUSTED = 1e-13;

    private final List<double[]> basis = new ArrayList<>();
    private final double[] diagonal;
    private final double[] beside;
    private final double length;

    KrylovPath(UnaryOperator<double[]> covariance, double[] cross, int mostSteps) {
        this.diagonal = new double[mostSteps];
        this.beside = new double[mostSteps];
        this.length = Vectors.norm(cross);
        double[] next = cross;
        for (int k = 0; k < mostSteps && (k == 0 ? length > 0 : beside[k - 1] > EXHAUSTED * diagonal[0]); k++) {
            basis.add(Vectors.unit(next));
            next = covariance.apply(basis.get(k));
            diagonal[k] = Vectors.dot(next, basis.get(k));
            // A second sweep removes what rounding left in the first.
            for (int sweep = 0; sweep < 2; sweep++) {
                for (double[] earlier : basis) {
                    Vectors.addScaled(next, -Vectors.dot(next, earlier), earlier);
                }
            }
            beside[k] = Vectors.norm(next);
        }
    }

    boolean isEmpty() {
        return basis.isEmpty();
    }

    /** Solves in the span of the first so many vectors, or of as many as leave the equations regular. */
    double[] solve(int steps, double penalty) {
        int size = Math.min(steps, basis.size());
        double[] pivots = new double[size];
        double[] values = new double[size];
        for (int k = 0; k < size; k++) {
            double factor = k == 0 ? 0 : beside[k - 1] / pivots[k - 1];
            pivots[k] = diagonal[k] + penalty - (k == 0 ? 0 : factor * beside[k - 1]);
            values[k] = k == 0 ? length : -factor * values[k - 1];
            if (k > 0 && pivots[k] <= EXHAUSTED * diagonal[0]) {
                size = k;
            }
        }
        double[] solution = new double[basis.get(0).length];
        for (int k = size - 1; k >= 0; k--) {
            values[k] = (values[k] - (k + 1 < size ? beside[k] * values[k + 1] : 0)) / pivots[k];
            Vectors.addScaled(solution, values[k], basis.get(k));
        }
        return solution;
    }
}
