package io.zonal.runner;

import io.zonal.planner.LinkSpectrum;

/**
 * The energy of a link at each degree, and the lower bounds that follow from it. They hold up to constants. Degrees
 * start at 1.
 */
public final class Spectrum {
    private final LinkSpectrum spectrum;

    Spectrum(LinkSpectrum spectrum) {
        this.spectrum = spectrum;
    }

    /** Returns the highest degree that was computed. */
    public int highestDegree() {
        return spectrum.highestDegree();
    }

    /** Returns the squared norm of {@code xi_l}, or 0 if it is under the {@link #resolution}. */
    public double energy(int degree) {
        return spectrum.energy(degree);
    }

    /** Returns the standard error of a sampled energy, and 0 for quadrature. */
    public double standardError(int degree) {
        return spectrum.standardError(degree);
    }

    /** Returns the least energy that could be told from none. */
    public double resolution(int degree) {
        return spectrum.resolution(degree);
    }

    /** Returns {@code sqrt(n(d,l)) / energy}, the samples that one degree needs. */
    public double samples(int degree) {
        return spectrum.samples(degree);
    }

    /** Returns {@code n(d,l) / energy}, the queries that one degree needs. */
    public double queries(int degree) {
        return spectrum.queries(degree);
    }

    /** Returns whether any degree has energy. If none has, the bounds are infinite and the degrees mean nothing. */
    public boolean hasSignal() {
        return spectrum.hasSignal();
    }

    /** Returns the degree that needs the fewest samples. */
    public int sampleOptimalDegree() {
        return spectrum.sampleOptimalDegree();
    }

    /** Returns the degree that needs the fewest queries. */
    public int runtimeOptimalDegree() {
        return spectrum.runtimeOptimalDegree();
    }

    /** Returns {@code M*}, the fewest samples of any degree, but at least {@code d}. */
    public double sampleBound() {
        return spectrum.sampleBound();
    }

    /** Returns {@code Q*}, the fewest queries of any degree, but at least the time to read {@link #sampleBound} rows. */
    public double queryBound() {
        return spectrum.queryBound();
    }
}
