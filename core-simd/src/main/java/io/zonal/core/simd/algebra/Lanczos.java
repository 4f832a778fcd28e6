package io.zonal.core.simd.algebra;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.core.simd.lanes.Primitives;
import io.zonal.core.simd.samples.Heap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Thick-restart Lanczos iteration with full reorthogonalisation, for both ends of a spectrum. */
public final class Lanczos {
    private static final int MOST_PRODUCTS = 400;

    private final SymmetricOperator operator;
    private final int largest;
    private final int smallest;
    private final LinearAlgebra dense;
    private final Primitives loops;
    private final int capacity;
    /** Orthonormal vectors {@code V}. */
    private List<double[]> basis = new ArrayList<>();
    /** The lower triangle of {@code V' A V}. */
    private double[][] projected;

    Lanczos(SymmetricOperator operator, int largest, int smallest, LinearAlgebra dense, Primitives loops) {
        int wanted = largest + smallest;
        if (largest < 0 || smallest < 0 || wanted < 1 || wanted > operator.size()) {
            throw new IllegalArgumentException(
                    "cannot find " + largest + " + " + smallest + " eigenpairs in dimension " + operator.size());
        }
        Heap.require(
                "finding " + wanted + " eigenvectors of length " + operator.size(), bytes(operator.size(), wanted));
        this.operator = operator;
        this.largest = largest;
        this.smallest = smallest;
        this.dense = dense;
        this.loops = loops;
        this.capacity = (int) capacity(operator.size(), wanted);
        this.projected = new double[capacity][capacity];
    }

    /** Returns the memory that a search takes, at its peak during a restart. */
    public static double bytes(double size, int wanted) {
        return 8 * size * (1.5 * capacity(size, wanted) + 2 * wanted);
    }

    private static double capacity(double size, int wanted) {
        return Math.min(size, 36 + 4.0 * wanted);
    }

    Eigenpairs solve(double[] start, double tolerance) {
        int wanted = largest + smallest;
        int fewestProducts = wanted;
        RandomGenerator random = Seeds.generator(0, "breakdown");
        double[] next = Vectors.unit(start);
        for (int products = 1; ; products++) {
            basis.add(next);
            next = operator.apply(next);
            double length = Vectors.norm(next);
            orthogonalise(next, projected[basis.size() - 1]);
            double residual = Vectors.norm(next);
            if (residual <= 1e-12 * length) {
                // The basis is invariant and holds each eigenvalue once. Leave time to meet the repeated ones.
                fewestProducts = fewestProducts == wanted ? wanted * products : fewestProducts;
                residual = 0;
                next = Vectors.gaussian(operator.size(), random);
                orthogonalise(next, new double[capacity]);
            }
            int size = basis.size();
            Eigenpairs ritz = dense.eigen(Matrix.of(size, size, (i, j) -> projected[Math.max(i, j)][Math.min(i, j)]));
            boolean converged =
                    size == operator.size() || (products >= fewestProducts && hasConverged(ritz, residual, tolerance));
            if (converged || products >= MOST_PRODUCTS + 4 * wanted) {
                return pairs(ritz, ends(largest, smallest), converged);
            }
            if (size == capacity) {
                restart(ritz);
            }
            next = Vectors.unit(next);
        }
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
    private boolean hasConverged(Eigenpairs ritz, double residual, double tolerance) {
        double[] values = ritz.values();
        int last = values.length - 1;
        double width = values[0] - values[last];
        return Arrays.stream(ends(largest, smallest))
                .allMatch(k -> residual * Math.abs(ritz.vectors().get(k, last)) <= tolerance * width);
    }

    /** Keeps half the basis: the Ritz vectors nearest the wanted ends. */
    private void restart(Eigenpairs ritz) {
        int keep = capacity / 2;
        int high = keep * largest / (largest + smallest);
        int[] kept = ends(high, keep - high);
        double[] values = ritz.values();
        basis = new ArrayList<>(
                Arrays.stream(kept).mapToObj(k -> ritzVector(ritz, k)).toList());
        projected = new double[capacity][capacity];
        for (int i = 0; i < keep; i++) {
            projected[i][i] = values[kept[i]];
        }
    }

    private int[] ends(int high, int low) {
        return IntStream.concat(IntStream.range(0, high), IntStream.range(basis.size() - low, basis.size()))
                .toArray();
    }

    private double[] ritzVector(Eigenpairs ritz, int index) {
        double[] vector = new double[operator.size()];
        for (int i = 0; i < basis.size(); i++) {
            loops.addScaled(vector, ritz.vectors().get(index, i), basis.get(i));
        }
        return vector;
    }

    private Eigenpairs pairs(Eigenpairs ritz, int[] chosen, boolean converged) {
        double[] values = ritz.values();
        return new Pairs(
                Matrix.of(1, chosen.length, (i, k) -> values[chosen[k]]),
                Matrix.ofRows(
                        Arrays.stream(chosen).mapToObj(k -> ritzVector(ritz, k)).toArray(double[][]::new)),
                converged);
    }
}
