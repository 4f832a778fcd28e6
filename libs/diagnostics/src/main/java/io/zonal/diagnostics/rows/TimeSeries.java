package io.zonal.diagnostics.rows;

import io.zonal.toolkit.order.Ranks;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sample in order of time, and how long it remembers. */
final class TimeSeries {

    /** Chance relations grow by a third if the target's and a column's correlations with their last values have this product. */
    private static final double CLOSE = 0.15;

    /** The standard errors that each of those correlations must reach. */
    private static final double CLEAR = 4;

    /** A correlation below this counts as none. */
    private static final double FORGOTTEN = 0.05;

    /** Where a sample is thin, only so many pairs that are nearest in time are compared. */
    private static final int CLOSEST_PAIRS = 1000;

    /** Of a wide table, so many inputs are enough to show a drift. */
    private static final int MOST_INPUTS = 200;

    private final SampledColumns columns;
    private final int[] order;
    private final double[] times;
    private final double[][] target;
    private final double[][] inputs;

    TimeSeries(SampledColumns columns, double[] times) {
        this.columns = columns;
        this.order = Ranks.order(times);
        this.times = ordered(times);
        this.target = Arrays.stream(columns.target).map(this::centred).toArray(double[][]::new);
        List<double[]> all = Stream.concat(
                        columns.trends.stream(), columns.predictors.stream().flatMap(Arrays::stream))
                .toList();
        int count = Math.min(MOST_INPUTS, all.size());
        this.inputs = IntStream.range(0, count)
                .mapToObj(k -> centred(all.get((int) ((long) k * all.size() / count))))
                .toArray(double[][]::new);
    }

    private double[] ordered(double[] values) {
        return RowSet.select(values, order);
    }

    private double[] centred(double[] values) {
        return SampledColumns.centred(ordered(values));
    }

    /** Returns the times, in ascending order. */
    double[] times() {
        return times;
    }

    /**
     * Returns the rows that count as one in a relation of the target with the slowest column: the sum over all lags of the product
     * of their autocorrelations, as Bartlett found.
     */
    double memory() {
        double sum = 1;
        int lag = 1;
        while (lag < times.length / 4) {
            int[] later = IntStream.range(lag, times.length).toArray();
            double ofTarget = correlation(later, lag, target);
            if (ofTarget < FORGOTTEN) {
                break;
            }
            int step = 1 + lag / 4;
            sum += 2 * step * ofTarget * Math.max(0, slowest(later, lag));
            lag += step;
        }
        return sum;
    }

    /** Returns whether the target and some column both stay near their last values, and not just because the rows were sorted. */
    boolean followsClosely() {
        double[] steps = IntStream.range(1, times.length)
                .mapToDouble(i -> times[i] - times[i - 1])
                .toArray();
        double longest = Arrays.stream(steps).sorted().toArray()[Math.min(CLOSEST_PAIRS, steps.length - 1)];
        int[] later = IntStream.range(1, times.length)
                .filter(i -> steps[i - 1] <= longest)
                .toArray();
        double ofTarget = correlation(later, 1, target);
        double least = Math.min(0.5, CLEAR / Math.sqrt(later.length));
        if (ofTarget < least) {
            return false;
        }
        double ofColumn = slowest(later, 1);
        return ofColumn >= least
                && ofTarget * ofColumn >= CLOSE
                && !new SortedRuns(columns, order).explainTarget(target);
    }

    private double slowest(int[] later, int lag) {
        return Arrays.stream(inputs)
                .mapToDouble(input -> correlation(later, lag, input))
                .max()
                .orElse(0);
    }

    private static double correlation(int[] later, int lag, double[]... series) {
        double products = 0;
        double squares = 0;
        for (double[] values : series) {
            for (int i : later) {
                products += 2 * values[i] * values[i - lag];
                squares += values[i] * values[i] + values[i - lag] * values[i - lag];
            }
        }
        return squares > 0 ? products / squares : 0;
    }
}
