package io.zonal.estimators.spectral.inverse;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;

/** What sets one classical estimator apart. Below, {@code m} and {@code V} are the mean and covariance of a slice. */
enum InverseMethod {
    /** The mean of {@code m m'}. */
    SIR {
        @Override
        Kernel kernel(Whitened data, Core core) {
            return Kernel.of(data.average(WhitenedSlice::meanSquare));
        }

        @Override
        OptionalLong freedom(long left, int rank, int slices) {
            return OptionalLong.of(left * (slices - rank - 1));
        }

        @Override
        int highestRank(int slices) {
            return slices - 1;
        }
    },

    /** The mean of {@code (V - I)^2}. */
    SAVE {
        @Override
        Kernel kernel(Whitened data, Core core) {
            List<Matrix> gaps = data.slices().stream()
                    .map(slice -> slice.covariance().plusDiagonal(-1).times(Math.sqrt(slice.share())))
                    .toList();
            return new Kernel(
                    gaps.stream()
                            .map(core.regressions()::gram)
                            .reduce(Matrix::plus)
                            .orElseThrow(),
                    rest -> gaps.stream()
                                    .mapToDouble(gap -> Symmetric.sumOfSquares(Kernel.within(rest, gap)))
                                    .sum()
                            / 2);
        }

        @Override
        OptionalLong freedom(long left, int rank, int slices) {
            return OptionalLong.of((slices - 1) * left * (left + 1) / 2);
        }
    },

    /** Twice the sum of the mean of {@code (V + m m' - I)^2} and {@code S^2 + trace(S) S}, where S is that of SIR. */
    DIRECTIONAL {
        @Override
        Kernel kernel(Whitened data, Core core) {
            Matrix sir = data.average(WhitenedSlice::meanSquare);
            Matrix second = data.average(slice -> core.regressions()
                    .gram(slice.covariance().plus(slice.meanSquare()).plusDiagonal(-1)));
            return Kernel.of(
                    second.plus(sir.times(sir)).plus(sir.times(sir.trace())).times(2));
        }
    },

    /** The mean of {@code b b'}, where {@code b} is the slope of least squares within a slice. */
    RESPONSE_CONDITIONAL {
        @Override
        Kernel kernel(Whitened data, Core core) {
            return Kernel.of(data.average(slice -> core.regressions()
                    .gram(Matrix.ofRows(
                            slice.rows() > data.dimension() + 1
                                    ? slice.slope(core.algebra())
                                    : new double[data.dimension()]))));
        }

        @Override
        int highestRank(int slices) {
            return slices;
        }
    },

    /** The mean of {@code e z z'}, where {@code e} is the centred label. */
    PHD_LABEL {
        @Override
        Kernel kernel(Whitened data, Core core) {
            return hessian(data, new double[data.whitener().columns()], core);
        }
    },

    /** The same, where {@code e} is the residual of least squares. */
    PHD_RESIDUAL {
        @Override
        Kernel kernel(Whitened data, Core core) {
            int d = data.whitener().columns();
            double[] cross = Arrays.copyOf(data.moments().covariance().row(d), d);
            return hessian(
                    data, data.whitener().transpose().times(data.whitener().times(cross)), core);
        }
    };

    abstract Kernel kernel(Whitened data, Core core);

    /** Returns the degrees of freedom of the statistic, when so many dimensions are left beside a rank. */
    OptionalLong freedom(long left, int rank, int slices) {
        return isSliced() ? OptionalLong.empty() : OptionalLong.of(left * (left + 1) / 2);
    }

    int highestRank(int slices) {
        return Integer.MAX_VALUE;
    }

    boolean isSliced() {
        return this != PHD_LABEL && this != PHD_RESIDUAL;
    }

    boolean needsCovariances() {
        return isSliced() && this != SIR;
    }

    private static Kernel hessian(Whitened data, double[] slope, Core core) {
        int d = slope.length;
        double[] factors = Arrays.copyOf(Vectors.scaled(-1, slope), d + 1);
        factors[d] = 1;
        Matrix joint = data.moments().covariance();
        double variance = Vectors.dot(factors, joint.times(factors));
        if (!(variance > 1e-14 * joint.get(d, d))) {
            throw new BadInputException(
                    "the target is exactly linear in the predictors, so 'phd' has no residual to work on; use 'linear'");
        }
        Matrix third = core.moments().third(data.samples(), data.moments().mean(), factors);
        Matrix matrix = Kernel.within(data.whitener(), third.block(0, d, 0, d));
        double unbiased = variance * data.rows() / (data.rows() - 1);
        return new Kernel(matrix, rest -> Symmetric.sumOfSquares(Kernel.within(rest, matrix)) / (2 * unbiased));
    }
}
