package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinearAlgebra;
import java.util.Arrays;

/** The prior under which a combination of kernels is a Gaussian process, seen through its centres. It comes last. */
final class KernelPrior extends Prior {
    /** Wide kernels are nearly dependent. */
    private static final double JITTER = 1e-7;

    /** A link that looked straight at a poor start must be able to bend again. */
    private static final double LEAST = 1e-2;

    private final Matrix kernels;
    private final double logDeterminant;
    private double variance;
    private double squares;
    private double determined;

    KernelPrior(Matrix atCentres, double variance, LinearAlgebra algebra) {
        this.kernels = atCentres.plusDiagonal(JITTER);
        this.logDeterminant = Solution.factored(kernels, algebra).logDeterminant();
        this.variance = variance;
    }

    double variance() {
        return variance;
    }

    @Override
    int size() {
        return kernels.rows();
    }

    @Override
    void addPrecision(int row, double factor, double[] sums, int from) {
        double scale = factor / variance;
        for (int j = 0; j <= row; j++) {
            sums[from + j] += scale * kernels.get(row, j);
        }
    }

    @Override
    double logDeterminant() {
        return logDeterminant - size() * Math.log(variance);
    }

    @Override
    double penalty(double[] coefficients, int from) {
        double[] own = Arrays.copyOfRange(coefficients, from, from + size());
        return Vectors.dot(own, kernels.times(own)) / variance;
    }

    @Override
    double note(Solution solution, int from) {
        double share = Math.max(0, size() - solution.traceOfCovarianceTimes(kernels) / variance);
        squares += variance * penalty(solution.coefficients(), from);
        determined += share;
        return share;
    }

    @Override
    void learn() {
        variance = determined > 0 ? Math.max(LEAST, bounded(squares / determined)) : variance;
        squares = 0;
        determined = 0;
    }
}
