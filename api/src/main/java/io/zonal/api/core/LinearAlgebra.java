package io.zonal.api.core;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import java.util.Optional;

/** Dense decompositions and an iterative eigensolver. */
public interface LinearAlgebra {
    /** Returns all eigenpairs of a symmetric matrix. */
    Eigenpairs eigen(Matrix symmetric);

    /**
     * Starts a search for eigenpairs.
     *
     * @param most the most pairs that one request will ask for
     * @param start the first vector: random, or a sum of rough eigenvectors
     */
    EigenSearch search(SymmetricOperator operator, int most, double[] start);

    /** Runs one search for {@link EigenSearch#extremes}. */
    default Eigenpairs extremes(
            SymmetricOperator operator, int largest, int smallest, double tolerance, double[] start) {
        return search(operator, largest + smallest, start).extremes(largest, smallest, tolerance);
    }

    /** Solves {@code matrix x = rightSide}, in the least-squares sense if the matrix is tall or singular. */
    double[] solve(Matrix matrix, double[] rightSide);

    /** Solves for each row of {@code rightSides}, and returns the solutions as rows. */
    Matrix solve(Matrix matrix, Matrix rightSides);

    /** Factors a symmetric matrix, of which it reads the lower triangle, unless that is not positive definite. */
    Optional<Factorisation> factor(Matrix symmetric);

    /** Returns the cosines of the principal angles, the largest first. */
    double[] cosines(Subspace first, Subspace second);

    /** Returns the cosine of the widest principal angle: 1 if one subspace contains the other. */
    default double overlap(Subspace first, Subspace second) {
        double[] cosines = cosines(first, second);
        return cosines[cosines.length - 1];
    }
}
