package io.zonal.planner;

/**
 * The energy of one degree.
 *
 * @param value the estimate, which Monte Carlo can make negative
 * @param standardError 0 for quadrature
 * @param resolution the least energy that can be told from none
 */
public record Energy(double value, double standardError, double resolution) {
    /** Returns whether there is clearly some. */
    public boolean isResolved() {
        return value > resolution;
    }

    /** Returns the value, or 0 if it cannot be told from that. */
    public double resolved() {
        return isResolved() ? value : 0;
    }
}
