package io.zonal.estimators.gradient.query;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Oracle;
import java.util.Optional;

/** Central differences of a function at one point, along some directions. */
record Differences(Matrix directions, Matrix slopes) {
    private static final double FINE = 1e-3;

    /** The queries that {@link #step} makes. */
    static final int PROBES = 3;

    static final Option<Optional<Double>> STEP = Option.real(
                    "step",
                    "half the width of a difference; auto is small, unless the function is noisy or flat",
                    FINE,
                    1e-9,
                    1e3)
            .orAuto();

    /** Returns a length that is small, unless the function is noisy or flat. Half that of a row moves an index by about half its deviation. */
    static double step(Oracle oracle, double[] x) {
        double label = oracle.query(x);
        boolean smooth = oracle.query(x) == label && oracle.query(Vectors.scaled(1 + FINE, x)) != label;
        return Vectors.norm(x) * (smooth ? FINE / Math.sqrt(x.length) : 0.5);
    }

    /** Takes a difference along each row of a matrix, whose entries have a variance of 1. It steps by about the given length. */
    static Differences at(double[] x, Matrix directions, double step, Oracle oracle) {
        double factor = step / Math.sqrt(x.length);
        return new Differences(directions, Matrix.of(1, directions.rows(), (one, k) -> {
            double[] moved = x.clone();
            Vectors.addScaled(moved, factor, directions.row(k));
            double above = oracle.query(moved);
            Vectors.addScaled(moved, -2 * factor, directions.row(k));
            return (above - oracle.query(moved)) / (2 * factor);
        }));
    }

    /** Returns the gradient that fits best among the combinations of some rows, as its weights on those. */
    double[] fit(Matrix span, LinearAlgebra algebra) {
        return algebra.solve(directions.times(span.transpose()), slopes.row(0));
    }

    /** Returns what a gradient leaves of each slope. */
    double[] residuals(double[] gradient) {
        double[] residuals = slopes.row(0);
        Vectors.addScaled(residuals, -1, directions.times(gradient));
        return residuals;
    }
}
