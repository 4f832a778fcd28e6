package io.zonal.model;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RowTags;
import io.zonal.model.explain.CostCurve;
import io.zonal.toolkit.order.Ranks;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The errors that each threshold makes on some rows, where a false positive and a false negative each have a cost. */
public final class Costs {
    private static final int STEPS = 20;

    private final double[] chances;

    /** The weight of the events among the first so many rows in that order, and of the others among the rest. */
    private final double[] missed;

    private final double[] alarms;
    private final double falsePositive;
    private final double falseNegative;

    /** Takes each row's chance of the event, and its label: 1 if that came, 0 if not, or a share. */
    public Costs(double[] given, double[] labels, RowTags tags, double falsePositive, double falseNegative) {
        int[] order = Ranks.order(given);
        int count = order.length;
        this.chances = Arrays.stream(order).mapToDouble(i -> given[i]).toArray();
        this.missed = new double[count + 1];
        this.alarms = new double[count + 1];
        this.falsePositive = falsePositive;
        this.falseNegative = falseNegative;
        for (int k = 0; k < count; k++) {
            int high = order[count - 1 - k];
            missed[k + 1] = missed[k] + tags.weight(order[k]) * labels[order[k]];
            alarms[count - 1 - k] = alarms[count - k] + tags.weight(high) * (1 - labels[high]);
        }
    }

    /** Refuses costs that make no choice. */
    public static void check(double falsePositive, double falseNegative) {
        if (!(falsePositive > 0 && falseNegative > 0 && Double.isFinite(falsePositive + falseNegative))) {
            throw new BadInputException("the costs of a false positive and of a false negative must both be above 0");
        }
    }

    /** Returns the best threshold, and a table of others. Of equally good ones it takes the nearest to the calibrated. */
    public CostCurve curve(String event) {
        double calibrated = falsePositive / (falsePositive + falseNegative);
        int count = chances.length;
        int best = IntStream.rangeClosed(0, count)
                .filter(k -> below(k) < above(k))
                .boxed()
                .min(Comparator.comparingDouble(this::cost)
                        .thenComparingDouble(k -> Math.max(below(k) - calibrated, calibrated - above(k))))
                .orElseThrow();
        double threshold = below(best) < calibrated && calibrated <= above(best)
                ? calibrated
                : shortestBetween(below(best), above(best));
        return new CostCurve(
                event,
                at(threshold),
                at(calibrated),
                DoubleStream.concat(
                                DoubleStream.of(threshold, calibrated),
                                IntStream.rangeClosed(0, STEPS).mapToDouble(k -> k / (double) STEPS))
                        .sorted()
                        .distinct()
                        .mapToObj(this::at)
                        .toList());
    }

    /** The thresholds that pass over so many rows lie above this, and up to {@link #above}. */
    private double below(int rows) {
        return rows == 0 ? -Double.MIN_NORMAL : chances[rows - 1];
    }

    private double above(int rows) {
        return rows == chances.length ? 1 : chances[rows];
    }

    /** Returns the number with the fewest decimals, so that a person who types it gets the same decisions. */
    private static double shortestBetween(double low, double high) {
        return IntStream.iterate(0, decimals -> decimals + 1)
                .mapToDouble(decimals -> BigDecimal.valueOf(high)
                        .setScale(decimals, RoundingMode.DOWN)
                        .doubleValue())
                .filter(rounded -> rounded > low)
                .findFirst()
                .orElseThrow();
    }

    private double cost(int rows) {
        return (falsePositive * alarms[rows] + falseNegative * missed[rows]) / (alarms[0] + missed[chances.length]);
    }

    private CostCurve.Point at(double threshold) {
        int rows = (int)
                Arrays.stream(chances).takeWhile(chance -> chance < threshold).count();
        return new CostCurve.Point(threshold, cost(rows), alarms[rows], missed[rows]);
    }
}
