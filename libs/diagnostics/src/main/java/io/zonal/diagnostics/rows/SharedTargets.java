package io.zonal.diagnostics.rows;

import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import io.zonal.toolkit.order.Ranks;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Finds noisy replicates by their target, which was measured once for all of them. Rows with the very same target are then far more
 * alike than rows with the next one, which no smooth relation brings about.
 */
record SharedTargets(SampledColumns columns) {

    /** A target with fewer values may be a scale, each of whose steps is a kind of its own. */
    private static final int FEWEST_VALUES = 20;

    /** The squared distance within a set is at most this share of that to the next set. */
    private static final double ALIKE = 0.6;

    /** Returns the number of each row's set, if there are sets. */
    Optional<int[]> sets() {
        int[] order = Ranks.order(columns.labels);
        int[] sets = new int[order.length];
        for (int k = 1; k < order.length; k++) {
            sets[order[k]] = sets[order[k - 1]] + (columns.labels[order[k]] == columns.labels[order[k - 1]] ? 0 : 1);
        }
        int values = sets[order[order.length - 1]] + 1;
        if (columns.hasClasses
                || columns.measurements.size() < 2
                || values < FEWEST_VALUES
                || 3 * (order.length - values) < order.length) {
            return Optional.empty();
        }
        DoubleStream.Builder within = DoubleStream.builder();
        DoubleStream.Builder between = DoubleStream.builder();
        for (int k = 1; k < order.length; k++) {
            (sets[order[k]] == sets[order[k - 1]] ? within : between).add(squaredDistance(order[k], order[k - 1]));
        }
        return Stats.of(within.build()).mean()
                        < ALIKE * Quantiles.median().compute(between.build().toArray())
                ? Optional.of(sets)
                : Optional.empty();
    }

    private double squaredDistance(int first, int second) {
        double sum = 0;
        for (double[][] inputs : columns.predictors) {
            for (double[] values : inputs) {
                sum += (values[first] - values[second]) * (values[first] - values[second]);
            }
        }
        return sum;
    }
}
