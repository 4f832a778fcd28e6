package io.zonal.toolkit.smoothing;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import io.zonal.api.core.Core;
import io.zonal.api.core.Factorisation;
import io.zonal.api.data.Samples;
import io.zonal.toolkit.scatter.Whitener;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/**
 * A ridge regression of standardised labels on bumps in some indices.
 *
 * @param axes the rows whose products with {@code x} are the indices, which have about unit variance
 * @param basis the functions of the indices
 * @param ridge the penalty on each bump's coefficient, in rows
 * @param coefficients one row for each label
 * @param residuals the mean products of the residuals, with the penalty added
 */
public record Smoother(Matrix axes, Bumps basis, double ridge, Matrix coefficients, Matrix residuals) {
    private static final double[] RIDGES = {0.01, 0.1, 1, 10};

    /** Sums within a block are floats, and the ridge must stay above their rounding. */
    private static final double LEAST_PENALTY = 1e-6;

    /** The part of a label's variance that is taken to be noise, so that no label gets all the weight. */
    private static final double NOISE_FLOOR = 0.02;

    /** A smoother, with an estimate of its {@link #loss} on new rows. */
    public record Validated(Smoother smoother, double loss) {}

    /** Fits with a given ridge. */
    public static Smoother fit(Samples samples, Matrix axes, Bumps basis, double ridge, Core core) {
        return solve(
                core.regressions().products(samples, axes, basis), axes, basis, ridge, samples.totalWeight(), core);
    }

    /** Fits with the ridge that generalised cross-validation prefers. */
    static Validated tuned(Samples samples, Matrix axes, Bumps basis, Core core) {
        Matrix products = core.regressions().products(samples, axes, basis);
        return Arrays.stream(RIDGES)
                .mapToObj(ridge -> validated(products, axes, basis, ridge, samples.totalWeight(), core))
                .min(Comparator.comparingDouble(Validated::loss))
                .orElseThrow();
    }

    private static Validated validated(
            Matrix products, Matrix axes, Bumps basis, double ridge, double rows, Core core) {
        int size = basis.size();
        int labels = products.rows() - size;
        double[] penalties = penalties(products, size, axes.rows(), ridge, rows);
        Optional<Factorisation> factor = core.algebra().factor(penalised(products, penalties));
        double[][] cross = products.block(size, labels, 0, size).toArray();
        Smoother smoother = factor.map(found ->
                        Matrix.ofRows(Arrays.stream(cross).map(found::solve).toArray(double[][]::new)))
                .map(coefficients -> of(products, axes, basis, ridge, coefficients))
                .orElseGet(() -> solve(products, axes, basis, ridge, rows, core));
        // With G the products and P the penalties, this is the trace of (G + P)^-1 G, or else its bound.
        double freedom = size
                - factor.map(found -> Vectors.dot(found.inverseDiagonal(), penalties))
                        .orElse(0.0);
        int first = 1 + axes.rows();
        Matrix weights = smoother.coefficients.block(0, labels, first, size - first);
        Matrix plain =
                smoother.residuals.plus(weights.times(weights.transpose()).times(-penalty(ridge, rows)));
        return new Validated(smoother, loss(plain.times(Math.pow(Math.max(1e-3, 1 - freedom / rows), -2)), core));
    }

    private static double penalty(double ridge, double rows) {
        return Math.max(LEAST_PENALTY, ridge / rows);
    }

    private static double[] penalties(Matrix products, int size, int rank, double ridge, double rows) {
        double[] penalties = new double[size];
        for (int i = 0; i < size; i++) {
            penalties[i] = i > rank ? penalty(ridge, rows) : LEAST_PENALTY * products.get(i, i);
        }
        return penalties;
    }

    private static Matrix penalised(Matrix products, double[] penalties) {
        double[][] rows = new double[penalties.length][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = Arrays.copyOf(products.row(i), rows.length);
            rows[i][i] += penalties[i];
        }
        return Matrix.ofRows(rows);
    }

    private static Smoother solve(Matrix products, Matrix axes, Bumps basis, double ridge, double rows, Core core) {
        int size = basis.size();
        Matrix penalised = penalised(products, penalties(products, size, axes.rows(), ridge, rows));
        return of(
                products,
                axes,
                basis,
                ridge,
                core.algebra().solve(penalised, products.block(size, products.rows() - size, 0, size)));
    }

    private static Smoother of(Matrix products, Matrix axes, Bumps basis, double ridge, Matrix coefficients) {
        int size = basis.size();
        int labels = coefficients.rows();
        Matrix explained = coefficients.times(products.block(0, size, size, labels));
        return new Smoother(
                axes,
                basis,
                ridge,
                coefficients,
                products.block(size, labels, size, labels).plus(explained.times(-1)));
    }

    /** Returns the log determinant of the residuals: twice the Gaussian loss per row, which is about 0 without signal. */
    public double loss(Core core) {
        return loss(residuals, core);
    }

    /** Rounding can leave the residuals short of positive. Their negative eigenvalues then count as 0. */
    private static double loss(Matrix residuals, Core core) {
        return core.algebra()
                        .factor(residuals.plusDiagonal(NOISE_FLOOR))
                        .map(Factorisation::logDeterminant)
                        .orElseGet(() -> Arrays.stream(
                                        core.algebra().eigen(residuals).values())
                                .map(value -> Math.log(Math.max(0, value) + NOISE_FLOOR))
                                .sum())
                - residuals.rows() * Math.log1p(NOISE_FLOOR);
    }

    /** Returns the combinations of basis and labels whose mean square has the gradient of {@link #loss}. */
    Matrix weightedResiduals(Core core) {
        int size = basis.size();
        Matrix plain = Matrix.of(
                coefficients.rows(),
                size + coefficients.rows(),
                (k, f) -> f < size ? -coefficients.get(k, f) : f - size == k ? 1 : 0);
        return Whitener.of(residuals.plusDiagonal(NOISE_FLOOR), core.algebra()).times(plain);
    }

    /** Returns the span of the axes. */
    public Subspace span() {
        return Subspace.spanning(axes);
    }

    /** Returns the fitted labels at some indices. */
    public double[] predict(double[] indices) {
        return coefficients.times(basis.at(indices));
    }

    /** Returns the Gauss-Newton curvature of half the {@link #loss} in the axes, whose entries are taken row by row. */
    public Matrix curvature(Samples samples, Core core) {
        return core.regressions()
                .linearise(samples, axes, basis, weightedResiduals(core))
                .curvature();
    }
}
