package io.zonal.estimators.gradient.query;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Central differences of a function at one point, along some directions. */
record Differences(Matrix directions, Matrix slopes) {
    private static final double FINE = 1e-3;

    /** The longest step, as a share of a row's length. It moves an index by about that share of its deviation. */
    private static final double LONGEST = 0.5;

    private static final int PROBED_POINTS = 10;

    /** A function is flat unless so many of those points move by four standard deviations of the noise in a difference. */
    private static final int FEWEST_MOVING = 3;

    /** The queries that {@link #step} makes. */
    static final int PROBES = 3 * PROBED_POINTS;

    static final Option<Optional<Double>> STEP = Option.real(
                    "step", "half the width of a difference; auto follows the size of the noise", FINE, 1e-9, 1e3)
            .orAuto();

    /**
     * Returns the length of a step. Noise adds {@code sigma / h} to a central difference and the third derivative {@code h^2}, so the best is in
     * proportion to the cube root of the noise's share. A function that is flat at that scale, as a sign is, gets the longest.
     */
    static double step(Problem problem) {
        Oracle oracle = problem.oracle().orElseThrow();
        double[][] points = problem.samples()
                .subsample(PROBED_POINTS, Seeds.derive(problem.seed(), "step"))
                .inputs()
                .toArray();
        double[] labels = Arrays.stream(points).mapToDouble(oracle::query).toArray();
        double noise = Math.sqrt(IntStream.range(0, points.length)
                .mapToDouble(i -> Math.pow(oracle.query(points[i]) - labels[i], 2) / 2)
                .average()
                .orElseThrow());
        double mean = Arrays.stream(labels).average().orElseThrow();
        double deviation = Math.sqrt(Arrays.stream(labels)
                .map(label -> Math.pow(label - mean, 2))
                .average()
                .orElseThrow());
        double share = LONGEST * Math.cbrt(noise / Math.max(Double.MIN_NORMAL, deviation));
        double shortest = Math.max(FINE / Math.sqrt(points[0].length), Math.min(LONGEST, share));
        long moving = IntStream.range(0, points.length)
                .filter(i -> {
                    double[] moved = points[i].clone();
                    Vectors.addScaled(moved, shortest, points[(i + 1) % points.length]);
                    return Math.abs(oracle.query(moved) - labels[i]) > 4 * Math.sqrt(2) * noise;
                })
                .count();
        double length =
                Arrays.stream(points).mapToDouble(Vectors::norm).sorted().toArray()[points.length / 2];
        return length * (moving >= FEWEST_MOVING ? shortest : LONGEST);
    }

    /** Takes a difference along each row of a matrix, whose entries have a variance of 1. It steps by about the given length. */
    static Differences at(double[] x, Matrix directions, double step, Oracle oracle) {
        double factor = step / Math.sqrt(x.length);
        return new Differences(
                directions, Matrix.of(1, directions.rows(), (one, k) -> slope(x, directions.row(k), factor, oracle)));
    }

    /** Returns {@code (f(x + h u) - f(x - h u)) / 2h}. */
    static double slope(double[] x, double[] u, double h, Oracle oracle) {
        double[] moved = x.clone();
        Vectors.addScaled(moved, h, u);
        double above = oracle.query(moved);
        Vectors.addScaled(moved, -2 * h, u);
        return (above - oracle.query(moved)) / (2 * h);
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
