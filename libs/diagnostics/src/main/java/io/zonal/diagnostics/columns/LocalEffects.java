package io.zonal.diagnostics.columns;

import com.google.common.math.PairedStatsAccumulator;
import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.model.explain.Trend;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The accumulated local effects of Apley and Zhu, for one number and one model. Each row moves only across its own interval, so the
 * model is never asked about rows unlike those that it saw.
 */
final class LocalEffects {

    private static final int INTERVALS = 12;

    /** The share of the values at each end that lie beyond the curve. */
    private static final double TAIL = 0.02;

    /** A trend holds mostly, or steadily, if its net move is this share of all moves. */
    static final double MOSTLY = 0.5;

    private static final double STEADILY = 0.95;

    /** For each output and interval: the mean move of its rows, and the mean size of their moves. */
    private final double[][] steps;

    private final double[][] sizes;

    /** For each class, how its log odds move from the first edge to the last. Unlike its chance, they move where the model is sure too. */
    final double[] ofLogOdds;

    /** For each output and edge. */
    final double[][] means;

    /**
     * How a number is varied.
     *
     * @param measured the rows that have it
     * @param columns the number, and those that move along with it, each at its slope
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Moves(int[] measured, double[] edges, int[] columns, double[] slopes) {

        static Moves of(RowSet rows, int[] measured, int[] columns) {
            double[] lead = rows.column(columns[0]);
            return new Moves(
                    measured,
                    edgesOf(Arrays.stream(measured)
                            .mapToDouble(i -> lead[i])
                            .sorted()
                            .toArray()),
                    columns,
                    Arrays.stream(columns)
                            .mapToDouble(j -> slope(rows.column(j), lead))
                            .toArray());
        }

        private int intervalOf(double value) {
            int found = Arrays.binarySearch(edges, value);
            return Math.max(0, Math.min(edges.length - 2, (found >= 0 ? found : -found - 1) - 1));
        }

        private double[] moved(double[] values, int edge) {
            double[] moved = values.clone();
            Vectors.addScaled(moved, edges[edge] - values[0], slopes);
            return moved;
        }
    }

    LocalEffects(TracedRows traced, int model, Moves moves) {
        int outputs = traced.overall.length;
        int intervals = moves.edges.length - 1;
        this.steps = new double[outputs][intervals];
        this.sizes = new double[outputs][intervals];
        this.ofLogOdds = new double[outputs > 1 ? outputs : 0];
        this.means = new double[outputs][intervals + 1];
        double[] lead = traced.rows.column(moves.columns[0]);
        double[] inInterval = new double[intervals];
        Arrays.stream(moves.measured).forEach(i -> inInterval[moves.intervalOf(lead[i])] += traced.shares[i]);
        double[] atEdges = new double[intervals + 1];
        IntFunction<VariedRow> varied = traced.varying(model, moves.columns);
        for (int i : moves.measured) {
            int k = moves.intervalOf(lead[i]);
            VariedRow row = varied.apply(i);
            double[] values = traced.rows.row(i, moves.columns);
            double[] change = row.at(moves.moved(values, k + 1));
            double[] before = row.at(moves.moved(values, k));
            for (int c = 0; c < ofLogOdds.length; c++) {
                ofLogOdds[c] += traced.shares[i] / inInterval[k] * (logOdds(change, c) - logOdds(before, c));
            }
            Vectors.addScaled(change, -1, before);
            for (int c = 0; c < outputs; c++) {
                steps[c][k] += traced.shares[i] / inInterval[k] * change[c];
                sizes[c][k] += traced.shares[i] / inInterval[k] * Math.abs(change[c]);
            }
            double along =
                    Doubles.constrainToRange((lead[i] - moves.edges[k]) / (moves.edges[k + 1] - moves.edges[k]), 0, 1);
            atEdges[k] += traced.shares[i] * (1 - along);
            atEdges[k + 1] += traced.shares[i] * along;
        }
        for (int c = 0; c < outputs; c++) {
            double[] curve = means[c];
            System.arraycopy(steps[c], 0, curve, 1, intervals);
            Arrays.parallelPrefix(curve, Double::sum);
            // At the rows, the curve then averages to the mean prediction.
            double shift = traced.overall[c] - Vectors.dot(curve, atEdges) / sum(atEdges);
            Arrays.setAll(curve, k -> curve[k] + shift);
        }
    }

    /** Returns how much an output moves. Of classes in an order, the middle one moves most, but the outer ones say which way. */
    double strength(int output) {
        return sum(sizes[output]) + 2 * Math.abs(sum(steps[output]));
    }

    /** The rows must agree within the intervals, before the intervals are asked whether they agree. */
    Trend trend(int output) {
        double variation = Arrays.stream(steps[output]).map(Math::abs).sum();
        double net = sum(steps[output]);
        if (variation < MOSTLY * sum(sizes[output])) {
            return Trend.INTERACTS;
        }
        return Math.abs(net) <= MOSTLY * variation ? Trend.TURNS : net > 0 ? Trend.RISES : Trend.FALLS;
    }

    boolean isSteady(int output) {
        return Math.abs(sum(steps[output])) >= STEADILY * sum(sizes[output]);
    }

    /** The others are summed, as 1 less a chance near 1 would be rounding. */
    private static double logOdds(double[] chances, int own) {
        double others = 0;
        for (int c = 0; c < chances.length; c++) {
            others += c == own ? 0 : chances[c];
        }
        return Math.log(chances[own] / others);
    }

    private static double sum(double[] values) {
        return Arrays.stream(values).sum();
    }

    private static double[] edgesOf(double[] sorted) {
        double[] distinct =
                Arrays.stream(sorted).map(value -> value + 0.0).distinct().toArray();
        if (distinct.length <= INTERVALS + 1) {
            return distinct;
        }
        // Ties may leave few quantiles, so those of the different values are added.
        double[] edges = quantiles(sorted).distinct().toArray();
        return 2 * edges.length > INTERVALS
                ? edges
                : DoubleStream.concat(quantiles(sorted), quantiles(distinct))
                        .sorted()
                        .distinct()
                        .toArray();
    }

    private static DoubleStream quantiles(double[] sorted) {
        return IntStream.rangeClosed(0, INTERVALS)
                .mapToDouble(k -> sorted[(int) ((TAIL + (1 - 2 * TAIL) * k / INTERVALS) * sorted.length)] + 0.0);
    }

    private static double slope(double[] values, double[] along) {
        PairedStatsAccumulator pairs = new PairedStatsAccumulator();
        IntStream.range(0, values.length)
                .filter(i -> !Double.isNaN(along[i] + values[i]))
                .forEach(i -> pairs.add(along[i], values[i]));
        return pairs.count() < 2 || !(pairs.xStats().populationVariance() > 0)
                ? 0
                : pairs.populationCovariance() / pairs.xStats().populationVariance();
    }
}
