package io.zonal.toolkit.dependence;

import io.zonal.api.data.RowTags;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Takes from each value of a series what the one before it foretells: {@code v[t] - phi v[t-1]}, as Prais and Winsten do. Series
 * that drift together by chance are unrelated after it, and a real relation stays.
 */
final class SerialFilter implements UnaryOperator<double[]> {

    /** A second round removes the drift of a series whose very steps persist. */
    private static final int ROUNDS = 2;

    /** An autocorrelation near 1 comes out too low by a few times 1/n, and seldom by more than this many. */
    private static final double SHORTFALL = 10;

    /** The rows in order of time. */
    private final int[] order;

    /** The row just before each, or -1 where a stretch of time begins. */
    private final int[] previous;

    private final double[] factors;

    private SerialFilter(int[] order, int[] previous, double[] factors) {
        this.order = order;
        this.previous = previous;
        this.factors = factors;
    }

    /** Returns the filter that leaves least memory in some values of the rows. */
    static SerialFilter fittedTo(double[][] series, RowTags tags) {
        double[] times = tags.get(RowTags.Kind.TIME);
        int[] order = Ranks.order(times);
        int[] previous = new int[order.length];
        for (int k = 0; k < order.length; k++) {
            previous[order[k]] = k > 0 && times[order[k]] - times[order[k - 1]] < 1 ? order[k - 1] : -1;
        }
        SerialFilter filter = new SerialFilter(order, previous, new double[ROUNDS]);
        for (int round = 0; round < ROUNDS; round++) {
            filter.factors[round] =
                    filter.correlation(Arrays.stream(series).map(filter).toList());
        }
        return filter;
    }

    /** Returns the filter of the longest memory that the series may well have. */
    SerialFilter cautious() {
        double[] longer = factors.clone();
        longer[0] = Math.min(1, factors[0] * (1 + SHORTFALL / order.length));
        return new SerialFilter(order, previous, longer);
    }

    /** Returns a series that the filter would take to some steps. Each stretch starts from its first step. */
    double[] undo(double[] steps) {
        double[] values = steps.clone();
        for (double phi : factors) {
            for (int i : order) {
                values[i] += previous[i] < 0 ? 0 : phi * values[previous[i]];
            }
        }
        return values;
    }

    private double correlation(List<double[]> series) {
        double products = 0;
        double squares = 0;
        for (double[] values : series) {
            for (int i = 0; i < values.length; i++) {
                if (previous[i] >= 0) {
                    products += 2 * values[i] * values[previous[i]];
                    squares += values[i] * values[i] + values[previous[i]] * values[previous[i]];
                }
            }
        }
        return products > 0 ? products / squares : 0;
    }

    @Override
    public double[] apply(double[] values) {
        double[] result = values;
        for (double phi : factors) {
            double[] before = result;
            result = new double[values.length];
            Arrays.setAll(
                    result,
                    i -> previous[i] < 0
                            ? Math.sqrt(Math.max(0, 1 - phi * phi)) * before[i]
                            : before[i] - phi * before[previous[i]]);
        }
        return result;
    }
}
