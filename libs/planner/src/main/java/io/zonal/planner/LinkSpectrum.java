package io.zonal.planner;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The energy of a link at each degree, and the lower bounds that follow from it. They hold up to constants. Degrees
 * start at 1.
 */
public final class LinkSpectrum {
    private final int dimension;
    private final List<Energy> energies;

    LinkSpectrum(int dimension, List<Energy> energies) {
        this.dimension = dimension;
        this.energies = energies;
    }

    /** Returns the highest degree that was computed. */
    public int highestDegree() {
        return energies.size();
    }

    /** Returns the squared norm of {@code xi_l}, or 0 if it is under the {@link #resolution}. */
    public double energy(int degree) {
        return energies.get(degree - 1).resolved();
    }

    /** Returns the standard error of a sampled energy, and 0 for quadrature. */
    public double standardError(int degree) {
        return energies.get(degree - 1).standardError();
    }

    /** Returns the least energy that could be told from none. */
    public double resolution(int degree) {
        return energies.get(degree - 1).resolution();
    }

    /** Returns {@code sqrt(n(d,l)) / energy}, the samples that one degree needs. */
    public double samples(int degree) {
        return Goal.SAMPLES.cost(dimension, degree, energy(degree));
    }

    /** Returns {@code n(d,l) / energy}, the queries that one degree needs. */
    public double queries(int degree) {
        return Goal.TIME.cost(dimension, degree, energy(degree));
    }

    /** Returns whether any degree has energy. If none has, the bounds are infinite and the degrees mean nothing. */
    public boolean hasSignal() {
        return energies.stream().anyMatch(Energy::isResolved);
    }

    /** Returns the degree that needs the fewest samples. */
    public int sampleOptimalDegree() {
        return cheapest(this::samples);
    }

    /** Returns the degree that needs the fewest queries. */
    public int runtimeOptimalDegree() {
        return cheapest(this::queries);
    }

    /** Returns {@code M*}, the fewest samples of any degree, but at least {@code d}. */
    public double sampleBound() {
        return Math.max(dimension, samples(sampleOptimalDegree()));
    }

    /** Returns {@code Q*}, the fewest queries of any degree, but at least the time to read {@link #sampleBound} rows. */
    public double queryBound() {
        return Math.max(dimension * sampleBound(), queries(runtimeOptimalDegree()));
    }

    private int cheapest(IntToDoubleFunction cost) {
        return IntStream.rangeClosed(1, highestDegree())
                .reduce(1, (a, b) -> cost.applyAsDouble(b) < cost.applyAsDouble(a) ? b : a);
    }
}
