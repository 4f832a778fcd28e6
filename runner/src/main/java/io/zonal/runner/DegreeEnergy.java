package io.zonal.runner;

/** One degree in the harmonic spectrum of a table. */
public final class DegreeEnergy {
    private final int degree;
    private final double energy;
    private final double standardError;
    private final double pValue;
    private final long rows;

    DegreeEnergy(int degree, double energy, double standardError, double pValue, long rows) {
        this.degree = degree;
        this.energy = energy;
        this.standardError = standardError;
        this.pValue = pValue;
        this.rows = rows;
    }

    /** Returns the degree. */
    public int degree() {
        return degree;
    }

    /** Returns the estimate of the squared norm of {@code xi_l}. Without signal it is negative half the time. */
    public double energy() {
        return energy;
    }

    /** Returns the spread of that estimate when the target is shuffled. */
    public double standardError() {
        return standardError;
    }

    /** Returns the chance of so much energy if the target had nothing to do with the predictors. */
    public double pValue() {
        return pValue;
    }

    /** Returns the number of rows that it was estimated from. */
    public long rows() {
        return rows;
    }
}
