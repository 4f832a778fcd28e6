package io.zonal.toolkit.smoothing;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;

/** Chooses smoothers for some samples, whose labels are standardised. */
public final class Smoothers {
    /** The number of sizes of basis, each about twice the one before. */
    public static final int LEVELS = 3;

    private static final int PLACING_ROWS = 4096;
    private static final int FEWEST_ROWS_PER_BUMP = 8;

    /** In this many indices, wide bumps cannot follow a link that changes sign with each, as a parity does. */
    private static final int MANY_INDICES = 4;

    private static final double LITTLE_EXPLAINED = -0.3;
    private static final double NARROW = 0.6;

    private final Samples samples;
    private final Subsample some;
    private final Core core;

    /** What draws each of those rows in, if some lie far out. */
    private final double[] shrinkages;

    /** Draws the rows that place the bumps. */
    public Smoothers(Samples samples, long seed, Core core) {
        this(samples, new FarRows(Double.POSITIVE_INFINITY), seed, core);
    }

    Smoothers(Samples samples, FarRows far, long seed, Core core) {
        this.samples = samples;
        this.some = samples.subsample(PLACING_ROWS, seed);
        this.core = core;
        this.shrinkages = far.areHeavy()
                ? Arrays.stream(some.inputs().toArray())
                        .mapToDouble(x -> far.shrinkage(Vectors.norm(x)))
                        .toArray()
                : new double[0];
    }

    /** Returns the samples. */
    public Samples samples() {
        return samples;
    }

    /** Returns the indices of some of the rows, in random order. Far ones are drawn in. */
    Matrix indices(Matrix directions) {
        Matrix all = some.indices(directions);
        return shrinkages.length == 0
                ? all
                : Matrix.of(all.rows(), all.columns(), (i, a) -> shrinkages[i] * all.get(i, a));
    }

    /** Returns those rows. */
    public Subsample some() {
        return some;
    }

    /** Fits by plain least squares on all predictors. */
    public Smoother linear() {
        int d = samples.dimension();
        return Smoother.fit(
                samples, Matrix.identity(d), new Bumps(Subspace.none(d).basis(), new double[0]), 0, core);
    }

    /** Fits with the basis of one level, from 0. */
    public Smoother.Validated atLevel(Subspace subspace, int level) {
        return atLevel(subspace, level, 1);
    }

    private Smoother.Validated atLevel(Subspace subspace, int level, double width) {
        int rank = subspace.rank();
        Matrix indices = indices(subspace.basis());
        double[] deviations = IntStream.range(0, rank)
                .mapToDouble(a -> deviation(indices.column(a)))
                .toArray();
        int wanted = (rank == 1 ? 7 : rank == 2 ? 20 : rank == 3 ? 40 : 64) << level;
        Bumps basis = Centres.of(Matrix.of(indices.rows(), rank, (i, a) -> indices.get(i, a) / deviations[a]), (int)
                Math.max(2, Math.min(wanted, samples.rows() / FEWEST_ROWS_PER_BUMP)));
        Matrix axes =
                Matrix.of(rank, subspace.dimension(), (a, j) -> subspace.basis().get(a, j) / deviations[a]);
        return Smoother.tuned(samples, axes, Centres.scaled(basis, width), core);
    }

    /** Fits with finer and finer bases, until one is no better. */
    public Smoother.Validated best(Subspace subspace) {
        Smoother.Validated best = atLevel(subspace, 0);
        for (int level = 1; level < LEVELS; level++) {
            Smoother.Validated finer = atLevel(subspace, level);
            if (finer.loss() >= best.loss()) {
                break;
            }
            best = finer;
        }
        if (subspace.rank() >= MANY_INDICES && best.loss() > LITTLE_EXPLAINED) {
            Smoother.Validated narrow = atLevel(subspace, LEVELS - 1, NARROW);
            return narrow.loss() < best.loss() ? narrow : best;
        }
        return best;
    }

    /** Returns the first of the fits with the least loss. */
    public static Optional<Smoother.Validated> least(Collection<Smoother.Validated> fits) {
        return fits.stream().min(Comparator.comparingDouble(Smoother.Validated::loss));
    }

    private static double deviation(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        double variance = Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .average()
                .orElseThrow();
        return variance > 1e-12 * mean * mean ? Math.sqrt(variance) : Math.max(1, Math.abs(mean));
    }
}
