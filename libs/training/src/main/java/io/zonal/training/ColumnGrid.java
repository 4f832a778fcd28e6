package io.zonal.training;

import io.zonal.api.Vectors;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The slots of one column: the knots of a number or the levels of a category, and last the gap.
 *
 * @param column its place in the rows
 * @param knots ascending; none for levels
 * @param rows how many rows each slot stands for. A number between two knots counts for both, by its shares
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record ColumnGrid(int column, Variable.Shape shape, double[] knots, double[] rows) {
    /** The knots are quantiles of so many values. */
    private static final int SAMPLE = 10_000;

    /** A cycle has a multiple of so many steps, so that each hour, and each month, begins at a knot. */
    private static final int STEPS_OF_CYCLE = 24;

    static ColumnGrid of(Variable variable, double[] values, int mostKnots) {
        int steps = STEPS_OF_CYCLE * Math.max(1, mostKnots / STEPS_OF_CYCLE);
        double[] knots = variable.shape() == Variable.Shape.CYCLIC
                ? IntStream.rangeClosed(0, steps)
                        .mapToDouble(k -> variable.period() * k / steps)
                        .toArray()
                : variable.levels() > 0 ? new double[0] : knots(values, mostKnots);
        ColumnGrid grid = new ColumnGrid(
                variable.column(), variable.shape(), knots, new double[Math.max(variable.levels(), knots.length) + 1]);
        for (double value : values) {
            int slot = grid.slot(value);
            double share = grid.share(value, slot);
            grid.rows[slot] += 1 - share;
            if (share > 0) {
                grid.rows[slot + 1] += share;
            }
        }
        return grid;
    }

    /** Quantiles that lie closer in the tails. Ties may leave few of those, so the quartiles of the different values join them. */
    private static double[] knots(double[] values, int most) {
        DoubleSummaryStatistics range =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        if (range.getCount() == 0) {
            return new double[] {0};
        }
        double[] sorted = DoubleStream.concat(
                        Arrays.stream(values).filter(Double::isFinite).limit(SAMPLE),
                        DoubleStream.of(range.getMin(), range.getMax()))
                .map(value -> value + 0.0)
                .sorted()
                .toArray();
        double[] different = withoutRepeats(sorted);
        if (different.length <= most) {
            return different;
        }
        double[] knots = new double[most + 3];
        for (int k = 0; k < most; k++) {
            double t = k / (most - 1.0);
            knots[k] = quantile(sorted, (1 - Math.cos(Math.PI * t)) / 4 + t / 2);
        }
        for (int k = 0; k < 3; k++) {
            knots[most + k] = quantile(different, (k + 1) / 4.0);
        }
        Arrays.sort(knots);
        return withoutRepeats(knots);
    }

    private static double quantile(double[] sorted, double share) {
        return sorted[(int) Math.round(share * (sorted.length - 1))];
    }

    private static double[] withoutRepeats(double[] sorted) {
        return IntStream.range(0, sorted.length)
                .filter(k -> k == 0 || sorted[k] != sorted[k - 1])
                .mapToDouble(k -> sorted[k])
                .toArray();
    }

    boolean isCyclic() {
        return shape == Variable.Shape.CYCLIC;
    }

    int slots() {
        return rows.length;
    }

    /** Returns the slot of a level or a gap, or the last knot that a number within their range reaches. */
    int slot(double value) {
        if (Double.isNaN(value) || knots.length == 0) {
            return Double.isNaN(value) ? rows.length - 1 : (int) value;
        }
        int found = Arrays.binarySearch(knots, value + 0.0);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    /** Returns how far a value lies from its slot to the next. */
    double share(double value, int slot) {
        return slot + 1 >= knots.length ? 0 : (value - knots[slot]) / (knots[slot + 1] - knots[slot]);
    }

    /** Returns the value that a slot stands for. */
    double value(int slot) {
        return slot == rows.length - 1 ? Double.NaN : knots.length > 0 ? knots[slot] : slot;
    }

    /** Returns the mean, over the rows, of a value at each of the first slots. */
    double mean(double[] atSlots) {
        return meanOfProduct(atSlots, null);
    }

    /** Returns that of the product of two. */
    double meanOfProduct(double[] first, double @Nullable [] second) {
        double sum = 0;
        double count = 0;
        for (int k = 0; k < first.length; k++) {
            sum += rows[k] * first[k] * (second == null ? 1 : second[k]);
            count += rows[k];
        }
        return count > 0 ? sum / count : 0;
    }

    /** Subtracts the mean. */
    double[] centred(double[] atSlots) {
        double mean = mean(atSlots);
        double[] centred = new double[atSlots.length];
        Arrays.setAll(centred, k -> atSlots[k] - mean);
        return centred;
    }

    /** Returns the straight line that is nearest to some points at the knots, at the knots. */
    double[] nearestLine(double[] points) {
        double[] line = Vectors.scaled(slope(points), centred(knots));
        double mean = mean(points);
        Arrays.setAll(line, k -> line[k] + mean);
        return line;
    }

    /** Returns its slope. */
    double slope(double[] points) {
        double[] x = centred(knots);
        double variance = meanOfProduct(x, x);
        return variance > 0 ? meanOfProduct(x, points) / variance : 0;
    }
}
