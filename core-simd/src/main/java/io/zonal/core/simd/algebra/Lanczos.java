package io.zonal.core.simd.algebra;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.EigenSearch;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.core.simd.lanes.Primitives;
import io.zonal.core.simd.samples.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Thick-restart Lanczos iteration with full reorthogonalisation, for both ends of a spectrum. */
public final class Lanczos implements EigenSearch {
    private static final int MOST_PRODUCTS = 400;

    private final SymmetricOperator operator;
    private final int most;
    private final double[] start;
    private final LinearAlgebra dense;
    private final Primitives loops;
    private final int capacity;
    /** Orthonormal vectors {@code V}. */
    private List<double[]> basis;
    /** The lower triangle of {@code V' A V}. */
    private double[][] projected;
    /** Its eigenpairs. */
    private Eigenpairs ritz = new Pairs(Matrix.of(1, 0, (i, j) -> 0), Matrix.identity(0), false);
    /** The direction of what the last product has outside the basis, and its length. */
    private double[] next;

    private double residual;
    private int products;
    /** The products after which the basis was first invariant, or 1. */
    private int invariantAt;
    /** The fewest Ritz vectors that a restart has kept at the upper end, and at the lower. */
    private int keptHigh;

    private int keptLow;

    private final RandomGenerator random = Seeds.generator(0, "breakdown");

    Lanczos(SymmetricOperator operator, int most, double[] start, LinearAlgebra dense, Primitives loops) {
        if (most < 1 || most > operator.size()) {
            throw new IllegalArgumentException("cannot find " + most + " eigenpairs in dimension " + operator.size());
        }
        Heap.require("finding " + most + " eigenvectors of length " + operator.size(), bytes(operator.size(), most));
        this.operator = operator;
        this.most = most;
        this.dense = dense;
        this.loops = loops;
        this.capacity = (int) capacity(operator.size(), most);
        this.start = start.clone();
        startAfresh();
    }

    /** Returns the memory that a search takes, at its peak during a restart. */
    public static double bytes(double size, int wanted) {
        return 8 * size * (1.5 * capacity(size, wanted) + 2 * wanted);
    }

    private static double capacity(double size, int wanted) {
        return Math.min(size, 36 + 4.0 * wanted);
    }

    @Override
    public Eigenpairs extremes(int largest, int smallest, double tolerance) {
        if (largest < 0 || smallest < 0 || largest + smallest < 1 || largest + smallest > most) {
            throw new IllegalArgumentException(
                    "this search finds 1 to " + most + " pairs, not " + largest + " + " + smallest);
        }
        return solve(largest, smallest, largest + smallest, () -> ends(largest, smallest), tolerance);
    }

    @Override
    public Eigenpairs dominant(double tolerance) {
        return solve(
                1,
                1,
                1,
                () -> {
                    double[] values = ritz.values();
                    return values[0] >= -values[values.length - 1] ? ends(1, 0) : ends(0, 1);
                },
                tolerance);
    }

    /** Watches so many pairs at each end, until the {@code count} at the wanted positions have converged. */
    private Eigenpairs solve(int high, int low, int count, Supplier<int[]> wanted, double tolerance) {
        // What a restart has dropped would not come back.
        if (high > keptHigh || low > keptLow) {
            startAfresh();
        }
        int limit = products + MOST_PRODUCTS + 4 * count;
        while (true) {
            // An invariant basis holds each eigenvalue once, so it takes several to meet the repeated ones.
            boolean converged = basis.size() == operator.size()
                    || (products >= count * invariantAt && hasConverged(wanted.get(), tolerance));
            if (converged || products >= limit) {
                return pairs(wanted.get(), converged);
            }
            if (basis.size() == capacity) {
                restart(high / (double) (high + low));
            }
            extend();
        }
    }

    private void startAfresh() {
        basis = new ArrayList<>();
        projected = new double[capacity][capacity];
        next = start;
        products = 0;
        invariantAt = 1;
        keptHigh = Integer.MAX_VALUE;
        keptLow = Integer.MAX_VALUE;
    }

    private void extend() {
        basis.add(Vectors.unit(next));
        int size = basis.size();
        next = operator.apply(basis.get(size - 1));
        products++;
        double length = Vectors.norm(next);
        orthogonalise(next, projected[size - 1]);
        residual = Vectors.norm(next);
        if (residual <= 1e-12 * length) {
            invariantAt = invariantAt == 1 ? products : invariantAt;
            residual = 0;
            next = Vectors.gaussian(operator.size(), random);
            orthogonalise(next, new double[capacity]);
        }
        ritz = dense.eigen(Matrix.of(size, size, (i, j) -> projected[Math.max(i, j)][Math.min(i, j)]));
    }

    /** Removes the basis from a vector, twice for rounding, and adds the amounts removed to {@code components}. */
    private void orthogonalise(double[] vector, double[] components) {
        for (int sweep = 0; sweep < 2; sweep++) {
            for (int i = 0; i < basis.size(); i++) {
                double component = loops.dot(basis.get(i), vector);
                loops.addScaled(vector, -component, basis.get(i));
                components[i] += component;
            }
        }
    }

    /** The residual of a Ritz pair is the last residual times the last entry of its vector. */
    private boolean hasConverged(int[] wanted, double tolerance) {
        double[] values = ritz.values();
        int last = values.length - 1;
        double width = values[0] - values[last];
        return Arrays.stream(wanted)
                .allMatch(k -> residual * Math.abs(ritz.vectors().get(k, last)) <= tolerance * width);
    }

    /** Keeps half the basis: the Ritz vectors nearest the wanted ends. */
    private void restart(double upperShare) {
        int keep = capacity / 2;
        int high = (int) (keep * upperShare);
        keptHigh = Math.min(keptHigh, high);
        keptLow = Math.min(keptLow, keep - high);
        int[] kept = ends(high, keep - high);
        double[] values = ritz.values();
        basis = new ArrayList<>(Arrays.stream(kept).mapToObj(this::ritzVector).toList());
        projected = new double[capacity][capacity];
        for (int i = 0; i < keep; i++) {
            projected[i][i] = values[kept[i]];
        }
    }

    private int[] ends(int high, int low) {
        return IntStream.concat(IntStream.range(0, high), IntStream.range(basis.size() - low, basis.size()))
                .toArray();
    }

    private double[] ritzVector(int index) {
        double[] vector = new double[operator.size()];
        for (int i = 0; i < basis.size(); i++) {
            loops.addScaled(vector, ritz.vectors().get(index, i), basis.get(i));
        }
        return vector;
    }

    private Eigenpairs pairs(int[] chosen, boolean converged) {
        double[] values = ritz.values();
        return new Pairs(
                Matrix.of(1, chosen.length, (i, k) -> values[chosen[k]]),
                Matrix.ofRows(Arrays.stream(chosen).mapToObj(this::ritzVector).toArray(double[][]::new)),
                converged);
    }
}
