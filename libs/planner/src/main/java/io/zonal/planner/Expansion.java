package io.zonal.planner;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A link's integrals against a basis, at each radius that an estimator can tell apart.
 *
 * <p>Where a method takes {@code known}, that many leading indices count as part of the label, and a degree is one in
 * the other indices.
 */
record Expansion(Basis basis, LabelBins bins, List<Shell> shells, List<Integrals> parts, LinearAlgebra algebra) {
    /** The standard errors by which a sampled energy must exceed 0. The jackknife overstates the error of a true 0. */
    private static final double SIGNIFICANT = 4;

    /** A direction with less than this share of the strongest one's energy is left to another degree. */
    private static final double WEAKEST = 0.02;

    /** Some directions among the indices, with the energy along each. */
    record Revealed(Subspace directions, List<Double> energies) {}

    /** Merges the radii, for an estimator that does not see them. */
    Expansion withRadiusHidden() {
        Integrals merged = parts.get(0).empty();
        for (int s = 0; s < parts.size(); s++) {
            merged.add(shells.get(s).weight(), parts.get(s));
        }
        return new Expansion(basis, bins, List.of(new Shell(1, 1)), List.of(merged.normalised()), algebra);
    }

    boolean isExact() {
        return parts.get(0).batchCount() == 1;
    }

    /** Returns whether the label's law changes too much from one likely radius to the next for a table to follow it. */
    boolean outrunsShells() {
        return shells.size() > 2
                && IntStream.range(1, shells.size())
                        .filter(s -> Math.min(
                                        shells.get(s - 1).weight(),
                                        shells.get(s).weight())
                                > 0.02)
                        .anyMatch(s -> IntStream.range(0, bins.count())
                                        .mapToDouble(
                                                bin -> Math.abs(parts.get(s).norm(bin)
                                                        - parts.get(s - 1).norm(bin)))
                                        .sum()
                                > 1);
    }

    double unresolved() {
        return average(Integrals::unresolved);
    }

    Energy energy(Queries queries, int degree, int known) {
        int[] functions = basis.ofDegree(degree, known);
        IntToDoubleFunction leaving = batch -> average(part -> Arrays.stream(functions)
                .mapToDouble(f -> part.product(queries, f, f, batch))
                .sum());
        double value = leaving.applyAsDouble(Integrals.ALL);
        if (isExact()) {
            double error = Quadrature.TOLERANCE * (queries == Queries.ANY ? bins.count() : 1e3);
            return new Energy(value, 0, error * error + unresolved());
        }
        int count = parts.get(0).batchCount();
        double[] jackknife = IntStream.range(0, count).mapToDouble(leaving).toArray();
        double mean = Arrays.stream(jackknife).average().orElseThrow();
        double error = Math.sqrt(
                Arrays.stream(jackknife).map(x -> (x - mean) * (x - mean)).sum() * (count - 1) / count);
        return new Energy(value, error, Math.max(SIGNIFICANT * error, 1e-12));
    }

    /** Returns the mean product of the regressions of two polynomials on the label and the radius. */
    double product(Queries queries, int first, int second) {
        return average(part -> part.product(queries, first, second, Integrals.ALL));
    }

    /**
     * Returns the directions, among the indices that are not known, that a degree with energy reveals: the leading
     * eigenvectors of its coefficient tensors, each unfolded and multiplied by its transpose.
     */
    Revealed directions(Queries queries, int degree, int known) {
        int[] lower = Arrays.stream(basis.ofDegree(degree - 1, known))
                .filter(f -> basis.raised(f, 0) >= 0)
                .toArray();
        int size = basis.rank() - known;
        Eigenpairs axes = algebra.eigen(Matrix.of(
                size,
                size,
                (i, j) -> Arrays.stream(lower)
                        .mapToDouble(f ->
                                Math.sqrt((basis.exponent(f, known + i) + 1.0) * (basis.exponent(f, known + j) + 1))
                                        / degree
                                        * product(queries, basis.raised(f, known + i), basis.raised(f, known + j)))
                        .sum()));
        double[] values = axes.values();
        double floor =
                Math.max(WEAKEST * values[0], energy(queries, degree, known).resolution() / size);
        int count = (int)
                Math.max(1, Arrays.stream(values).filter(value -> value > floor).count());
        return new Revealed(
                Subspace.spanning(axes.vectors().firstRows(count)),
                Arrays.stream(values, 0, count).boxed().toList());
    }

    private double average(ToDoubleFunction<Integrals> quantity) {
        return IntStream.range(0, parts.size())
                .mapToDouble(s -> shells.get(s).weight() * quantity.applyAsDouble(parts.get(s)))
                .sum();
    }
}
