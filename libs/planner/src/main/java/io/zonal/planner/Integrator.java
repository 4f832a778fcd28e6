package io.zonal.planner;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Shell;
import io.zonal.toolkit.plugin.Parallel;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;

/** Expands a link in orthonormal polynomials: by quadrature where it can, and otherwise by Monte Carlo. */
record Integrator(Link link, int dimension, Core core, long seed) {
    private static final int EXACT_BINS = 256;

    /** Quadrature that leaves more energy than this in doubt gives way to Monte Carlo. */
    private static final double MOST_UNRESOLVED = 1e-3;

    /** Monte Carlo leaves out the radii that would get too few draws. */
    private static final double LEAST_WEIGHT = 1e-3;

    /** Sampling cannot resolve more than this, and leaps take several expansions. */
    private static final int HIGHEST_LEAP = 8;

    /** Known indices are held at so many of their values. */
    private static final int KNOWN_POINTS = 32;

    /** Expands in the spherical harmonics of the coordinates along some orthonormal axes. */
    Expansion harmonic(InputLaw inputs, Matrix axes) {
        Basis basis = new Basis(link.rank(), Unfolding.MAX_DEGREE);
        Expansion byShell =
                expand(inputs.shells(dimension), radius -> new Frame.Sphere(basis, radius, dimension, axes));
        return inputs.hidesRadius() ? byShell.withRadiusHidden() : byShell;
    }

    /**
     * Expands in the harmonics of the other indices, with the radius hidden, at each of some values of the known ones.
     * Their mean energy is that of a regression on the label and the known indices together.
     *
     * @param whole the expansion along the same axes, which gives the bins and the highest degree
     */
    Expansion given(InputLaw inputs, Matrix axes, int known, Expansion whole) {
        Basis basis = new Basis(link.rank() - known, whole.basis().highestDegree());
        List<Shell> shells = likely(inputs.shells(dimension - known));
        List<Frame> frames = frames(
                shells, radius -> new Frame.Sphere(basis, radius, dimension - known, Matrix.identity(basis.rank())));
        Matrix toIndices = axes.transpose();
        List<Integrals> parts = Parallel.map(core, KNOWN_POINTS, point -> {
            RandomGenerator random = Seeds.generator(Seeds.derive(seed, point), "known");
            double[] held = Vectors.gaussian(known, random);
            double length = Vectors.norm(held);
            Link rest = (indices, radius, noise) ->
                    link.sample(toIndices.times(Doubles.concat(held, indices)), Math.hypot(length, radius), noise);
            Integrals merged = new Integrals(MonteCarlo.BATCHES, whole.bins().count(), basis.size());
            for (int s = 0; s < shells.size(); s++) {
                double weight = shells.get(s).weight();
                int draws = (int) (MonteCarlo.budget(whole.basis()) * weight / KNOWN_POINTS);
                merged.add(weight, MonteCarlo.of(rest, frames.get(s), whole.bins(), draws, random));
            }
            return merged.normalised();
        });
        return new Expansion(
                basis,
                whole.bins(),
                Collections.nCopies(KNOWN_POINTS, new Shell(1, 1.0 / KNOWN_POINTS)),
                parts,
                core.algebra());
    }

    /** Expands in the Hermite polynomials of the coordinates along some orthonormal axes. */
    Expansion hermite(Matrix axes) {
        Basis basis = new Basis(link.rank(), link.rank() == 1 ? Unfolding.MAX_DEGREE : HIGHEST_LEAP);
        return expand(List.of(new Shell(Math.sqrt(dimension), 1)), radius -> new Frame.Gaussian(basis, radius, axes));
    }

    private Expansion expand(List<Shell> shells, DoubleFunction<Frame> frameAt) {
        if (link.rank() == 1 && link.law(new double[1], Math.sqrt(dimension)).isPresent()) {
            Expansion exact = byQuadrature(shells, frames(shells, frameAt));
            if (exact.unresolved() < MOST_UNRESOLVED) {
                return exact;
            }
        }
        List<Shell> likely = likely(shells);
        return bySampling(likely, frames(likely, frameAt));
    }

    private static List<Shell> likely(List<Shell> shells) {
        double least =
                LEAST_WEIGHT * shells.stream().mapToDouble(Shell::weight).max().orElseThrow();
        return shells.stream().filter(shell -> shell.weight() >= least).toList();
    }

    private static List<Frame> frames(List<Shell> shells, DoubleFunction<Frame> frameAt) {
        return shells.stream().map(shell -> frameAt.apply(shell.radius())).toList();
    }

    private Expansion byQuadrature(List<Shell> shells, List<Frame> frames) {
        // Exact results do not depend on the user's seed.
        LabelBins bins = LabelBins.of(link, frames, shells, EXACT_BINS, 3, 0);
        return collect(
                shells,
                frames,
                bins,
                s -> Quadrature.of(link, frames.get(s), bins, shells.get(s).weight()));
    }

    private Expansion bySampling(List<Shell> shells, List<Frame> frames) {
        LabelBins bins =
                LabelBins.of(link, frames, shells, link.rank() == 1 ? 64 : 32, MonteCarlo.spread(link.rank()), seed);
        int budget = MonteCarlo.budget(frames.get(0).basis);
        return collect(
                shells,
                frames,
                bins,
                s -> MonteCarlo.of(
                        link,
                        frames.get(s),
                        bins,
                        (int) Math.max(1000, budget * shells.get(s).weight()),
                        Seeds.generator(Seeds.derive(seed, s), "planner")));
    }

    private Expansion collect(
            List<Shell> shells, List<Frame> frames, LabelBins bins, IntFunction<Integrals> integrate) {

        return new Expansion(
                frames.get(0).basis, bins, shells, Parallel.map(core, shells.size(), integrate), core.algebra());
    }
}
