package io.zonal.api.spi;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What an estimator found. It is immutable; each {@code with} method returns a changed copy. */
public final class Estimate {
    private Subspace subspace;
    private Matrix directions;
    private double[] eigenvalues = {};
    private List<String> notes = List.of();
    private List<Long> sliceSizes = List.of();
    private List<Subspace> path = List.of();
    private Supplier<List<RankTest>> rankTests = List::of;
    private Comparison comparison = Comparison.NONE;
    private int promisedRank;
    private Optional<Estimator> continuation = Optional.empty();

    private Estimate(Subspace subspace) {
        this.subspace = subspace;
        this.directions = subspace.basis();
    }

    /** Wraps the directions found. */
    public static Estimate of(Subspace subspace) {
        return new Estimate(subspace);
    }

    /** Wraps directions that are to be reported as they are, although they may not be orthogonal. */
    public static Estimate ofDirections(Matrix directions) {
        return of(Subspace.spanning(directions)).copy(estimate -> estimate.directions = directions);
    }

    private Estimate copy(Consumer<Estimate> change) {
        Estimate copy = new Estimate(subspace);
        copy.eigenvalues = eigenvalues;
        copy.directions = directions;
        copy.notes = notes;
        copy.sliceSizes = sliceSizes;
        copy.rankTests = rankTests;
        copy.path = path;
        copy.comparison = comparison;
        copy.promisedRank = promisedRank;
        copy.continuation = continuation;
        change.accept(copy);
        return copy;
    }

    /** Replaces the directions. */
    public Estimate withSubspace(Subspace other) {
        return copy(estimate -> {
            estimate.subspace = other;
            estimate.directions = other.basis();
        });
    }

    /** Adds the eigenvalues behind the directions, the most important first. */
    public Estimate withEigenvalues(double... values) {
        return copy(estimate -> estimate.eigenvalues = values.clone());
    }

    /** Adds a line on how the result was reached. Doubts go to {@link Problem#warn} instead. */
    public Estimate withNote(String note) {
        return copy(estimate ->
                estimate.notes = Stream.concat(notes.stream(), Stream.of(note)).toList());
    }

    /** Adds the number of rows in each slice of the label. */
    public Estimate withSliceSizes(List<Long> sizes) {
        return copy(estimate -> estimate.sliceSizes = List.copyOf(sizes));
    }

    /** Adds tests of the rank. They run only if they are asked for. */
    public Estimate withRankTests(Supplier<List<RankTest>> tests) {
        return copy(estimate -> estimate.rankTests = tests);
    }

    /** Adds what was compared on held-out rows. */
    public Estimate withComparison(Comparison compared) {
        return copy(estimate -> estimate.comparison = compared);
    }

    /** Adds the directions at each step of an iteration. */
    public Estimate withPath(List<Subspace> steps) {
        return copy(estimate -> estimate.path = List.copyOf(steps));
    }

    /**
     * Says that several directions showed at once, as those of a parity do, and that with them the rank would be this.
     * {@code auto} then goes on to that rank, even if the ranks below it predict nothing.
     */
    public Estimate withPromisedRank(int rank) {
        return copy(estimate -> estimate.promisedRank = rank);
    }

    /**
     * Lets an estimator that {@linkplain Trait#ADDS_DIRECTIONS adds directions} keep what it has learned: {@code auto} asks
     * this one in its place for the next rank on the same data.
     */
    public Estimate withContinuation(Estimator next) {
        return copy(estimate -> estimate.continuation = Optional.of(next));
    }

    /** Returns the rank that is reached with directions that showed at once, or 0 if none did. */
    public int promisedRank() {
        return promisedRank;
    }

    /** Returns the estimator to ask for the next rank on the same data, if it is not the one that gave this. */
    public Optional<Estimator> continuation() {
        return continuation;
    }

    /** Returns the directions at each step, if they were recorded. */
    public List<Subspace> path() {
        return path;
    }

    /** Returns what was compared on held-out rows. */
    public Comparison comparison() {
        return comparison;
    }

    /** Returns the directions as they are reported, one per row. */
    public Matrix directions() {
        return directions;
    }

    /** Returns their span. */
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

    /** Returns the number of rows in each slice; none if the estimator does not slice. */
    public List<Long> sliceSizes() {
        return sliceSizes;
    }

    /** Runs the tests of the rank, if there are any. */
    public List<RankTest> rankTests() {
        return List.copyOf(rankTests.get());
    }
}
