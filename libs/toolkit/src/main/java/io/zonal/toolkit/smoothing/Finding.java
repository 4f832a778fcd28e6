package io.zonal.toolkit.smoothing;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Cost;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Shape;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.toolkit.labels.MixedLabels;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What one degree shows beside some known directions.
 *
 * @param directions the known directions, then the leading eigenvectors of the unfolding off them
 * @param known how many of those are known
 * @param promised the rank up to which their eigenvalues stand apart from the rest
 * @param isClear whether the energy, or some eigenvalues, stand above the noise
 */
public record Finding(Matrix directions, int known, int promised, boolean isClear) {
    /** The most directions that one round adds. */
    private static final int LONGEST_LEAP = 5;

    /** Each function of the label costs an unfolding, and the energy lies in the first few. */
    private static final int MOST_FUNCTIONS = 6;

    /** Eigenvalues stand apart from the noise if the gap below them is this share of the width of the rest. */
    private static final double CLEAR_GAP = 0.25;

    /** A gap below this share of the largest eigenvalue is of no account. */
    private static final double LEAST_GAP = 0.05;

    /** Without a clear energy, the gap must also be this many times what noise typically gives. */
    private static final double GAPS_OF_NOISE = 4;

    /** An energy is clear at this many times the largest that noise gives, which is {@code 2 sqrt(K n(d,l)) / m}. */
    private static final double CLEAR_ENERGY = 1.5;

    /** The eigenvectors only start a descent, so they may be rough. */
    private static final double TOLERANCE = 3e-3;

    /** Returns the work of one search, unless it does not fit in memory. */
    public static OptionalDouble work(Shape shape, int degree, Core core) {
        Cost energy = core.harmonics().energyCost(shape, degree);
        Cost unfolding =
                core.harmonics().cost(shape.withLabels(Math.min(MOST_FUNCTIONS, shape.labels())), unfolding(degree));
        return energy.fits() && unfolding.fits()
                ? OptionalDouble.of(energy.work() + unfolding.work())
                : OptionalDouble.empty();
    }

    private static Unfolding unfolding(int degree) {
        return degree == 1 ? Unfolding.withDiagonal(1, 0) : Unfolding.diagonalFree(1, degree - 1);
    }

    /** Takes rows that are projected off the known directions, with orthonormal labels. A few tame labels let a gap count by itself. */
    public static Finding of(Subspace known, Samples rest, int degree, boolean trustsGaps, long seed, Core core) {
        int d = rest.dimension();
        Eigenpairs energies = core.algebra().eigen(core.harmonics().energy(rest, degree));
        // At degree 1 each direction shows alone, so nothing is lost by taking one at a time.
        int count = degree == 1 ? 1 : Math.min(LONGEST_LEAP + 1, d - 1);
        Eigenpairs pairs = extremes(weighted(rest, energies), degree, count, degree == 1 ? 0 : 1, seed, core);
        boolean clear = isClear(energies, rest, degree);
        double[] values = pairs.values();
        // The gaps at the edge of a random matrix's spectrum are about d^(-2/3) of its width.
        double leastGap = clear ? CLEAR_GAP : Math.max(CLEAR_GAP, GAPS_OF_NOISE * Math.pow(d, -2.0 / 3));
        OptionalInt apart = IntStream.range(1, count)
                .filter(k -> (clear || trustsGaps)
                        && 3 * k <= d
                        && values[k - 1] - values[k]
                                > Math.max(LEAST_GAP * values[0], leastGap * (values[k] - values[count])))
                .max();
        // One harmonic of degree l can join l directions.
        int taken = Math.max(apart.orElse(1), clear ? Math.min(degree, count) : 1);
        return new Finding(
                known.basis()
                        .above(pairs.vectors()
                                .firstRows(taken)
                                .times(known.complement().basis())),
                known.rank(),
                known.rank() + apart.orElse(1),
                clear || apart.isPresent());
    }

    /** Returns whether the largest energy of a degree, among some orthonormal labels, stands above the noise. */
    public static boolean isClear(Eigenpairs energies, Samples rest, int degree) {
        return energies.values()[0]
                > CLEAR_ENERGY
                        * 2
                        * Math.sqrt(rest.labelCount() * new Gegenbauer(rest.dimension()).harmonics(degree))
                        / rest.rows();
    }

    /** Returns the known directions, and then so many that a degree shows in rows that are projected off those. */
    public static Subspace extended(Subspace known, Samples rest, int degree, int count, long seed, Core core) {
        Samples labelled = weighted(rest, core.algebra().eigen(core.harmonics().energy(rest, degree)));
        return Subspace.spanning(known.basis()
                .above(extremes(labelled, degree, count, 0, seed, core)
                        .vectors()
                        .times(known.complement().basis())));
    }

    private static Eigenpairs extremes(Samples labelled, int degree, int largest, int smallest, long seed, Core core) {
        return core.algebra()
                .extremes(
                        core.harmonics().unfold(labelled, unfolding(degree)),
                        largest,
                        smallest,
                        TOLERANCE,
                        Vectors.gaussian(labelled.dimension(), Seeds.generator(seed, "leap")));
    }

    /** Keeps the combinations of the labels with the most energy, each times the root of its share. */
    private static Samples weighted(Samples rest, Eigenpairs energies) {
        double[] values = energies.values();
        int count = (int) Math.max(
                1,
                Arrays.stream(values)
                        .limit(MOST_FUNCTIONS)
                        .filter(value -> value > 0.1 * values[0])
                        .count());
        Matrix combinations = Matrix.of(
                count,
                values.length,
                (k, j) -> (k == 0 ? 1 : Math.sqrt(values[k] / values[0]))
                        * energies.vectors().get(k, j));
        return new MixedLabels(combinations).applyTo(rest);
    }

    /** Returns whether it adds directions up to a rank. */
    public boolean reaches(int rank) {
        return known < rank && rank <= directions.rows();
    }

    /** Returns the rank that its new directions give if several of them stand apart, and otherwise 0. */
    public int leapsTo() {
        return promised - known > 1 ? promised : 0;
    }

    /** Returns the first so many directions. */
    public Subspace atRank(int rank) {
        return Subspace.spanning(directions.firstRows(rank));
    }
}
