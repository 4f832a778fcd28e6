package io.zonal.api.spi;

import io.zonal.api.Subspace;
import java.util.List;
import java.util.stream.Stream;

/** What an estimator found. */
public final class Estimate {
    private final Subspace subspace;
    private final double[] eigenvalues;
    private final List<String> notes;

    private Estimate(Subspace subspace, double[] eigenvalues, List<String> notes) {
        this.subspace = subspace;
        this.eigenvalues = eigenvalues;
        this.notes = notes;
    }

    /** Wraps the directions found. */
    public static Estimate of(Subspace subspace) {
        return new Estimate(subspace, new double[0], List.of());
    }

    /** Replaces the directions. */
    public Estimate withSubspace(Subspace other) {
        return new Estimate(other, eigenvalues, notes);
    }

    /** Adds the eigenvalues behind the directions, the most important first. */
    public Estimate withEigenvalues(double... values) {
        return new Estimate(subspace, values.clone(), notes);
    }

    /** Adds a line on how the result was reached. Doubts go to {@link Problem#warn} instead. */
    public Estimate withNote(String note) {
        return new Estimate(
                subspace,
                eigenvalues,
                Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    /** Returns the directions. */
    public Subspace subspace() {
        return subspace;
    }

    /** Returns the eigenvalues; none if the estimator has none. */
    public double[] eigenvalues() {
        return eigenvalues.clone();
    }

    /** Returns the lines on how the result was reached. */
    public List<String> notes() {
        return notes;
    }
}
