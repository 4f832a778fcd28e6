package io.zonal.toolkit;

import io.zonal.api.data.RowTags;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes from each value of a series what the one before it foretells: {@code v[t] - phi v[t-1]}, as Prais and Winsten do. Series
 * that drift together by chance are unrelated after it, and a real relation stays.
 */
public final class SerialFilter {

    /** A second round removes the drift of a series whose very steps persist. */
    private static final int ROUNDS = 2;

    /** The row just before each, or -1 where a stretch of time begins. */
    private final int[] previous;

    private final double[] factors = new double[ROUNDS];

    private SerialFilter(int[] previous) {
        this.previous = previous;
    }

    /** Returns the filter that leaves least memory in some values of the rows. It changes nothing unless they are a series. */
    public static SerialFilter fittedTo(double[][] series, RowTags tags) {
        int[] previous = new int[series[0].length];
        Arrays.fill(previous, -1);
        SerialFilter filter = new SerialFilter(previous);
        if (!tags.areSeries()) {
            return filter;
        }
        double[] times = tags.get(RowTags.Kind.TIME);
        int[] order = inOrder(tags, previous.length);
        for (int k = 1; k < order.length; k++) {
            previous[order[k]] = times[order[k]] - times[order[k - 1]] < 1 ? order[k - 1] : -1;
        }
        for (int round = 0; round < ROUNDS; round++) {
            filter.factors[round] =
                    filter.correlation(Arrays.stream(series).map(filter::apply).toList());
        }
        return filter;
    }

    /** Returns the rows in order of time, or as they are if they have none. */
    public static int[] inOrder(RowTags tags, int rows) {
        return tags.has(RowTags.Kind.TIME)
                ? Ranks.order(tags.get(RowTags.Kind.TIME))
                : IntStream.range(0, rows).toArray();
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

    /** Filters one value of each row. */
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
