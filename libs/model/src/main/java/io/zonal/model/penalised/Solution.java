package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Factorisation;
import io.zonal.api.core.LinearAlgebra;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The posterior of a weighted least-squares problem under some priors. */
final class Solution {
    private final Matrix gram;
    private final List<Prior> priors;
    private final double dispersion;
    private final Factorisation factor;
    private final double[] coefficients;
    private double @Nullable [] inverseDiagonal;

    /** Takes the weighted products of the columns and, last, the response; and priors that cover the columns in order. */
    Solution(Matrix gram, List<Prior> priors, double dispersion, LinearAlgebra algebra) {
        int size = gram.rows() - 1;
        double[][] rows = new double[size][];
        int from = 0;
        for (Prior prior : priors) {
            for (int i = 0; i < prior.size(); i++) {
                rows[from + i] = Arrays.copyOf(gram.row(from + i), size);
                prior.addPrecision(i, dispersion, rows[from + i], from);
            }
            from += prior.size();
        }
        this.gram = gram;
        this.priors = priors;
        this.dispersion = dispersion;
        this.factor = factored(Matrix.ofRows(rows), algebra);
        this.coefficients = factor.solve(Arrays.copyOf(gram.row(size), size));
    }

    /** Rounding can leave a matrix that should be definite just short of it, so its diagonal is raised until it is. */
    static Factorisation factored(Matrix matrix, LinearAlgebra algebra) {
        Optional<Factorisation> factor = algebra.factor(matrix);
        for (double share = 1e-12; factor.isEmpty() && share < 10; share *= 100) {
            double raised = 1 + share;
            factor = algebra.factor(
                    Matrix.of(matrix.rows(), matrix.rows(), (i, j) -> matrix.get(i, j) * (i == j ? raised : 1)));
        }
        return factor.orElseThrow(() -> new ArithmeticException("the normal equations are not finite"));
    }

    Matrix gram() {
        return gram;
    }

    double[] coefficients() {
        return coefficients;
    }

    double coefficient(int index) {
        return coefficients[index];
    }

    /** Returns the posterior variance of a coefficient. */
    double variance(int index) {
        if (inverseDiagonal == null) {
            inverseDiagonal = factor.inverseDiagonal();
        }
        return dispersion * inverseDiagonal[index];
    }

    /** Returns the trace of a matrix times the posterior covariance of the last coefficients. */
    double traceOfCovarianceTimes(Matrix corner) {
        return dispersion * factor.traceOfInverseTimes(corner);
    }

    /** Returns the sum of the priors' penalties on some coefficients. */
    static double penalty(List<Prior> priors, double[] coefficients) {
        double sum = 0;
        int from = 0;
        for (Prior prior : priors) {
            sum += prior.penalty(coefficients, from);
            from += prior.size();
        }
        return sum;
    }

    /** Returns the weighted sum of squared residuals, with the penalty. */
    private double minimum() {
        int last = coefficients.length;
        return Math.max(0, gram.get(last, last) - Vectors.dot(coefficients, gram.row(last)));
    }

    double residualSquares() {
        return Math.max(0, minimum() - dispersion * penalty(priors, coefficients));
    }

    /** Shows it to the priors, and returns the number of coefficients that the data determine. */
    double note() {
        double determined = 0;
        int from = 0;
        for (Prior prior : priors) {
            determined += prior.note(this, from);
            from += prior.size();
        }
        return determined;
    }

    /** Returns minus twice the log evidence, up to a constant. An unknown dispersion is taken at its best value. */
    double cost(int rows, boolean hasDispersion) {
        double occam = factor.logDeterminant()
                - coefficients.length * Math.log(dispersion)
                - priors.stream().mapToDouble(Prior::logDeterminant).sum();
        return occam + (hasDispersion ? rows * Math.log(minimum() + rows * Regression.LEAST_DISPERSION) : minimum());
    }
}
