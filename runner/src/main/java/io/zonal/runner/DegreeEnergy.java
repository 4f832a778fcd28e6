package io.zonal.runner;

import io.zonal.diagnostics.DataSpectrum;

/** One degree in the harmonic spectrum of a table. */
public final class DegreeEnergy {
    private final DataSpectrum.Degree tested;

    DegreeEnergy(DataSpectrum.Degree tested) {
        this.tested = tested;
    }

    /** Returns the degree. */
    public int degree() {
        return tested.degree();
    }

    /** Returns the estimate of the squared norm of {@code xi_l}. Without signal it is negative half the time. */
    public double energy() {
        return tested.energy();
    }

    /** Returns the spread of that estimate when the target is shuffled. */
    public double standardError() {
        return tested.standardError();
    }

    /** Returns the chance of so much energy if the target had nothing to do with the predictors. */
    public double pValue() {
        return tested.pValue();
    }

    /** Returns the number of rows that it was estimated from. */
    public long rows() {
        return tested.rows();
    }
}
