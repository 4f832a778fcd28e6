package io.zonal.model.explain;

import java.util.List;

/**
 * What it costs on some rows to act on an event whenever its chance is at least a threshold.
 *
 * @param event the positive class
 * @param best the threshold that costs least on these rows
 * @param calibrated the one that costs least in the long run if the chances are right: {@code FP / (FP + FN)}
 * @param table those two, and every twentieth from 0 to 1, in ascending order
 */
public record CostCurve(String event, Point best, Point calibrated, List<Point> table) {
    /**
     * One threshold. Rows count by their weights.
     *
     * @param cost the mean for a row
     * @param falsePositives the rows that reach it without the event
     * @param falseNegatives those with the event that do not
     */
    public record Point(double threshold, double cost, double falsePositives, double falseNegatives) {}
}
