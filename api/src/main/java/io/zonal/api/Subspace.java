package io.zonal.api;

import java.io.Serializable;
import java.util.random.RandomGenerator;

/** A few directions: an ordered orthonormal basis, the most important direction first. */
public final class Subspace implements Serializable {
    private static final long serialVersionUID = 1;

    private final Matrix basis;

    private Subspace(Matrix basis) {
        this.basis = basis;
    }

    /**
     * Orthonormalises the rows of a matrix, in order.
     *
     * @throws IllegalArgumentException if the rows are dependent or not finite
     */
    public static Subspace spanning(Matrix directions) {
        double[][] rows = directions.toArray();
        for (int i = 0; i < rows.length; i++) {
            double length = Vectors.norm(rows[i]);
            // A second sweep removes what rounding left in the first.
            for (int sweep = 0; sweep < 2; sweep++) {
                for (int j = 0; j < i; j++) {
                    Vectors.addScaled(rows[i], -Vectors.dot(rows[i], rows[j]), rows[j]);
                }
            }
            if (!(Vectors.norm(rows[i]) > 1e-14 * length)) {
                throw new IllegalArgumentException("direction " + (i + 1) + " is zero, dependent or not finite");
            }
            rows[i] = Vectors.unit(rows[i]);
        }
        return new Subspace(Matrix.of(rows.length, directions.columns(), (i, j) -> rows[i][j]));
    }

    /** Orthonormalises the given directions, in order. */
    public static Subspace spanning(double[]... directions) {
        return spanning(Matrix.ofRows(directions));
    }

    /** Returns the subspace without a direction. */
    public static Subspace none(int dimension) {
        return new Subspace(Matrix.of(0, dimension, (i, j) -> 0));
    }

    /** Draws a uniformly random subspace. */
    public static Subspace random(int rank, int dimension, RandomGenerator random) {
        return spanning(Matrix.of(rank, dimension, (i, j) -> random.nextGaussian()));
    }

    /** Returns the number of directions. */
    public int rank() {
        return basis.rows();
    }

    /** Returns the dimension of the space around it. */
    public int dimension() {
        return basis.columns();
    }

    /** Returns the basis, one direction per row. */
    public Matrix basis() {
        return basis;
    }

    /** Returns a copy of one direction. */
    public double[] direction(int index) {
        return basis.row(index);
    }

    /** Returns the orthogonal complement, always in the same basis. */
    public Subspace complement() {
        // Householder reflections turn the first rows of the identity into the basis; the others complete it.
        double[][] frame = Matrix.identity(dimension()).toArray();
        for (int i = 0; i < rank(); i++) {
            double[] mirror = direction(i);
            Vectors.addScaled(mirror, Math.copySign(1, Vectors.dot(mirror, frame[i])), frame[i]);
            double[] normal = Vectors.unit(mirror);
            for (int j = i; j < frame.length; j++) {
                Vectors.addScaled(frame[j], -2 * Vectors.dot(frame[j], normal), normal);
            }
        }
        return new Subspace(Matrix.of(dimension() - rank(), dimension(), (i, j) -> frame[rank() + i][j]));
    }

    @Override
    public String toString() {
        return basis.toString();
    }
}
