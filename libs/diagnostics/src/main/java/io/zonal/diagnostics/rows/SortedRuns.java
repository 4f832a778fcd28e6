package io.zonal.diagnostics.rows;

import io.zonal.api.Vectors;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/** The stretches of a file in which the columns that it was sorted by stay the same. */
final class SortedRuns {

    /** A column that leaves shorter runs than this does not divide the file any further. */
    private static final int SHORTEST_MEAN = 4;

    private static final int MOST_KEYS = 3;

    /** A series bends this much more over {@link #LAG} steps than over one, in mean square, if its autocorrelation is over 0.2. */
    private static final double BENDING = 1.25;

    /** Among n independent rows, the logarithm of that ratio seldom exceeds this over the root of n. */
    private static final double BY_CHANCE = 4.5;

    private static final int LAG = 3;

    private final SampledColumns columns;
    private final int[] order;

    /** The number of the run of each row, in order. */
    private int[] runs;

    private boolean hasKey;

    SortedRuns(SampledColumns columns, int[] order) {
        this.columns = columns;
        this.order = order;
        this.runs = new int[order.length];
        for (int round = 0; round < MOST_KEYS; round++) {
            columns.predictors.forEach(this::divideBy);
        }
    }

    private void divideBy(double[][] inputs) {
        // Each indicator has its own factor, so that each level gets its own value.
        double[] values = new double[order.length];
        for (int k = 0; k < inputs.length; k++) {
            Vectors.addScaled(values, k + 1, inputs[k]);
        }
        int[] finer = new int[runs.length];
        for (int i = 1; i < runs.length; i++) {
            finer[i] = finer[i - 1] + (runs[i] != runs[i - 1] || values[order[i]] != values[order[i - 1]] ? 1 : 0);
        }
        int last = runs.length - 1;
        // The model takes a measurement to act smoothly, so its steps explain no jump.
        boolean areLong = SHORTEST_MEAN * finer[last] <= last && !columns.measurements.contains(inputs);
        if (finer[last] > runs[last] && isSorted(values, areLong)) {
            hasKey = true;
            runs = areLong ? finer : runs;
        }
    }

    /** Returns whether some values only rise or only fall within each run; or for levels, whether none comes back. */
    private boolean isSorted(double[] values, boolean areLevels) {
        Set<Double> met = new HashSet<>();
        double direction = 0;
        for (int i = 1; i < runs.length; i++) {
            double step = Math.signum(values[order[i]] - values[order[i - 1]]);
            if (runs[i] != runs[i - 1]) {
                met.clear();
                direction = 0;
            } else if (step != 0) {
                met.add(values[order[i - 1]]);
                if (areLevels ? met.contains(values[order[i]]) : step == -direction) {
                    return false;
                }
                direction = step;
            }
        }
        return true;
    }

    /**
     * Returns whether sorting is all that makes neighbours' targets alike: the rows are sorted by the target, or by columns given
     * which it scatters afresh in each row. It takes the target in order.
     */
    boolean explainTarget(double[][] target) {
        if (isSorted(columns.labels, columns.hasClasses)) {
            return true;
        }
        int[] rows = IntStream.range(2 * LAG, runs.length)
                .filter(i -> runs[i] == runs[i - 2 * LAG])
                .toArray();
        return hasKey
                && !(bending(target, rows, LAG)
                        > BENDING * Math.exp(BY_CHANCE / Math.sqrt(rows.length)) * bending(target, rows, 1));
    }

    /** Returns the sum of the squared second differences, which a smooth trend hardly moves. */
    private static double bending(double[][] target, int[] rows, int lag) {
        double sum = 0;
        for (double[] values : target) {
            for (int i : rows) {
                sum += Math.pow(values[i] - 2 * values[i - lag] + values[i - 2 * lag], 2);
            }
        }
        return sum;
    }
}
