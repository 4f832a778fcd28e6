package io.zonal.model;

import io.zonal.api.Matrix;
import java.util.List;

/**
 * The points that one column adds to each index. A number has a curve, which joins its points at the knots by straight lines.
 * Beyond the outer knots a straight curve goes on, and a bent one stays level.
 *
 * @param column its place in the coding
 * @param knots one ascending row; it is empty for levels
 * @param points a row for each knot or level, and last one for a gap
 * @param slopes one row: in each index, the slope of the straight line that is nearest to the curve on the rows of the fit
 * @param bent whether the curve departs from that line, in each index
 */
public record Scorecard(int column, Matrix knots, Matrix points, Matrix slopes, List<Boolean> bent) {
    /** Checks the shapes. */
    public Scorecard {
        if (column < 0
                || (knots.columns() > 0 && points.rows() != knots.columns() + 1)
                || slopes.columns() != points.columns()
                || bent.size() != points.columns()) {
            throw new IllegalArgumentException("a scorecard needs points at each knot and for a gap, in each index");
        }
    }

    /** Returns whether it is bent in any index. */
    public boolean isCurved() {
        return bent.contains(true);
    }

    /** Adds the points of a value: a number, the position of a level, or NaN for a gap. */
    public void addTo(double[] indices, double value) {
        int last = knots.columns() - 1;
        if (Double.isNaN(value) || last < 0) {
            int slot = Double.isNaN(value) ? points.rows() - 1 : (int) value;
            for (int a = 0; a < indices.length; a++) {
                indices[a] += points.get(slot, a);
            }
            return;
        }
        double inside = Math.max(knots.get(0, 0), Math.min(knots.get(0, last), value));
        int low = 0;
        for (int step = Integer.highestOneBit(last); step > 0; step /= 2) {
            low += low + step <= last && inside >= knots.get(0, low + step) ? step : 0;
        }
        double share = low == last ? 0 : (inside - knots.get(0, low)) / (knots.get(0, low + 1) - knots.get(0, low));
        for (int a = 0; a < indices.length; a++) {
            indices[a] += (1 - share) * points.get(low, a) + share * points.get(low + 1, a);
            if (value != inside && !bent.get(a)) {
                indices[a] += slopes.get(0, a) * (value - inside);
            }
        }
    }

    /** Returns the points of a value. */
    public double[] at(double value) {
        double[] indices = new double[points.columns()];
        addTo(indices, value);
        return indices;
    }
}
