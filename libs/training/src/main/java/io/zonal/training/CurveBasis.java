package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Architecture;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The terms of a column's curve, at its knots. Their sizes are the prior of gradient descent: a smooth term is learned first. */
final class CurveBasis {
    /** A level of so many rows is learned at half the speed of a common one, in variance. */
    private static final double HALF_ROWS = 20;

    /** The line of a curve is squashed from about this many standard deviations of the bulk on. */
    private static final double SQUASHED = 3;

    /** The 10th and the 90th percentile of a normal law are this many standard deviations apart. */
    private static final double BULK = 2.56;

    /** A line is scaled so that no value is further than this from 0, unless its tails are long. */
    private static final double FURTHEST = 8;

    /** The sizes of the true line and of the first cosine. The size of the m-th falls as this power of m. */
    private static final double TRUE_LINE = 0.3;

    private static final double FIRST_COSINE = 0.7;
    private static final double SMOOTHNESS = 1.5;

    /** The size of the first wave of a cycle, whose variance is then 1. */
    private static final double FIRST_WAVE = Math.sqrt(2);

    /** The height of a ramp along all knots. That of a shorter one falls as this power of its length, which is the geometric mean of its shares of the knots and of the rows. So a few rows in a tail cannot make a cliff. */
    private static final double RAMP = 2;

    private static final double RAMP_DECAY = 0.75;

    private CurveBasis() {}

    /** Returns a line of variance 1, without a bend. */
    static Architecture.Column straight(ColumnGrid column) {
        return new Architecture.Column(line(column), Matrix.zeros(column.knots().length, 0), levels(column));
    }

    /**
     * Returns a line whose far ends are squashed. It bends by itself, by the true line, and by {@code cos(pi m t)}, where
     * {@code t} runs from 0 to 1 along the knots.
     */
    static Architecture.Column curved(ColumnGrid column) {
        int count = column.knots().length;
        if (column.isCyclic()) {
            return cyclic(column);
        }
        if (count < 3 || column.shape() == Variable.Shape.STRAIGHT) {
            return straight(column);
        }
        double[] ranks = ranks(column);
        double[] squashed = squashed(column, ranks);
        List<double[]> terms =
                new ArrayList<>(List.of(squashed, Vectors.scaled(TRUE_LINE, bounded(line(column), column))));
        for (int m = 1; m < count; m++) {
            double[] cosine = new double[count];
            for (int k = 0; k < count; k++) {
                cosine[k] = FIRST_COSINE
                        / Math.pow(m, SMOOTHNESS)
                        * Math.cos(Math.PI * m * (ranks[k] + k / (count - 1.0)) / 2);
            }
            terms.add(column.centred(cosine));
        }
        return new Architecture.Column(
                squashed, Matrix.ofRows(terms.toArray(double[][]::new)).transpose(), levels(column));
    }

    /** Returns the cosine and the sine of each frequency. The first cosine stands in for the line. */
    private static Architecture.Column cyclic(ColumnGrid column) {
        int steps = column.knots().length - 1;
        double[][] terms = new double[steps - 1][];
        Arrays.setAll(terms, term -> {
            int m = 1 + term / 2;
            return column.centred(IntStream.rangeClosed(0, steps)
                    .mapToDouble(k -> FIRST_WAVE
                            / Math.pow(m, SMOOTHNESS)
                            * Math.cos(2 * Math.PI * m * (k % steps) / steps - term % 2 * Math.PI / 2))
                    .toArray());
        });
        return new Architecture.Column(terms[0], Matrix.ofRows(terms).transpose(), levels(column));
    }

    /** Returns the same bends beside the true line, so that a curve which need not bend comes out straight. */
    static Architecture.Column nearlyStraight(ColumnGrid column) {
        Architecture.Column curved = curved(column);
        return column.knots().length < 3 || column.isCyclic()
                ? curved
                : new Architecture.Column(bounded(line(column), column), curved.bends(), curved.levels());
    }

    /**
     * Returns terms that all go one way, so that any sum with positive weights does: the line, and if it may bend, ramps along all the knots, along each
     * half of them, each quarter, and so on.
     */
    static Architecture.Column monotone(ColumnGrid column, int sign, boolean mayBend) {
        int steps = column.knots().length - 1;
        boolean isCurved = mayBend && steps > 1 && column.shape() != Variable.Shape.STRAIGHT;
        List<double[]> terms = new ArrayList<>(List.of(isCurved ? bounded(line(column), column) : line(column)));
        double[] ranks = ranks(column);
        for (int parts = 1; isCurved && parts < 2 * steps; parts *= 2) {
            for (int part = 0; part < parts; part++) {
                int from = part * steps / parts;
                int to = (part + 1) * steps / parts;
                double height = RAMP * Math.pow(Math.sqrt((ranks[to] - ranks[from]) * (to - from) / steps), RAMP_DECAY);
                if (to > from) {
                    terms.add(column.centred(IntStream.rangeClosed(0, steps)
                            .mapToDouble(k -> height * Math.max(0, Math.min(1, (k - from) / (double) (to - from))))
                            .toArray()));
                }
            }
        }
        return new Architecture.Column(
                new double[steps + 1],
                Matrix.ofRows(terms.toArray(double[][]::new)).transpose().times(sign),
                levels(column),
                true);
    }

    /** Returns the knots, standardised. The only line that closes on itself is flat. */
    static double[] line(ColumnGrid column) {
        if (column.isCyclic()) {
            return new double[column.knots().length];
        }
        double[] centred = column.centred(column.knots());
        double deviation = Math.sqrt(column.meanOfProduct(centred, centred));
        return Vectors.scaled(deviation > 0 ? 1 / deviation : 0, centred);
    }

    private static double[] levels(ColumnGrid column) {
        return Arrays.stream(column.rows(), column.knots().length, column.slots())
                .map(rows -> Math.sqrt(rows / (rows + HALF_ROWS)))
                .toArray();
    }

    /** Returns the share of the numbers that lie below each knot. */
    private static double[] ranks(ColumnGrid column) {
        double[] ranks = new double[column.knots().length];
        double below = 0;
        for (int k = 0; k < ranks.length; k++) {
            ranks[k] = below + column.rows()[k] / 2;
            below += column.rows()[k];
        }
        return Vectors.scaled(1 / below, ranks);
    }

    private static double[] squashed(ColumnGrid column, double[] ranks) {
        double[] line = line(column);
        DoubleUnaryOperator quantile = share -> line[
                IntStream.range(0, ranks.length)
                        .reduce((one, other) ->
                                Math.abs(ranks[other] - share) < Math.abs(ranks[one] - share) ? other : one)
                        .orElseThrow()];
        double bulk = (quantile.applyAsDouble(0.9) - quantile.applyAsDouble(0.1)) / BULK;
        double spread = bulk > 0 ? Math.max(bulk, 1e-3) : 1;
        double median = quantile.applyAsDouble(0.5);
        double[] squashed = column.centred(Arrays.stream(line)
                .map(x -> (x - median) / (SQUASHED * spread))
                .map(x -> Math.signum(x) * Math.log(Math.abs(x) + Math.hypot(x, 1)))
                .toArray());
        return bounded(squashed, column);
    }

    /** Scales a rising line to variance 1, or less if that would put a knot far out. */
    private static double[] bounded(double[] line, ColumnGrid column) {
        double furthest = Math.max(-line[0], line[line.length - 1]);
        return Vectors.scaled(1 / Math.max(Math.sqrt(column.meanOfProduct(line, line)), furthest / FURTHEST), line);
    }
}
