package io.zonal.estimators.spectral;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The mean of {@code T(y) (x) z z'} for matrix-valued labels. A vector lists one direction after another. */
record KroneckerMoment(Samples samples, int blocks) implements SymmetricOperator {
    @Override
    public int size() {
        return blocks * samples.dimension();
    }

    @Override
    public double[] apply(double[] vector) {
        int n = blocks;
        int d = samples.dimension();
        double[] sum = samples.accumulate(Reducer.summing(n * d, (sums, block, kernels) -> {
            double[][] cosines = new double[n][];
            Arrays.setAll(cosines, b -> kernels.project(block, Arrays.copyOfRange(vector, b * d, (b + 1) * d)));
            for (int a = 0; a < n; a++) {
                double[] factors = new double[block.rows()];
                for (int k = 0; k < n * factors.length; k++) {
                    factors[k / n] += block.weight(k / n) * block.label(k / n, a * n + k % n) * cosines[k % n][k / n];
                }
                double[] part = Arrays.copyOfRange(sums, a * d, (a + 1) * d);
                kernels.addFirstMoment(block, factors, part);
                System.arraycopy(part, 0, sums, a * d, d);
            }
        }));
        return Vectors.scaled(d / samples.totalWeight(), sum);
    }

    /**
     * The leading eigenvector is about a combination of the indices times a direction. The next is sought among the other
     * combinations and directions, as one combination's noise can outrank another's signal.
     */
    Estimate leadingDirections(Problem problem, LinearAlgebra algebra) {
        int d = samples.dimension();
        Eigenpairs top = algebra.extremes(
                this, 1, 0, 1e-5, Vectors.gaussian(size(), Seeds.generator(problem.seed(), "lanczos")));
        if (!top.converged()) {
            problem.warn("the leading eigenvalues are too close to separate, so the directions are uncertain");
        }
        Matrix parts = Matrix.of(blocks, d, (a, j) -> top.vectors().get(0, a * d + j));
        Matrix combinations = algebra.eigen(parts.times(parts.transpose())).vectors();
        Subspace first = Subspace.spanning(combinations.firstRows(1).times(parts));
        if (problem.rank() == 1) {
            return Estimate.of(first).withEigenvalues(top.values());
        }
        Estimate rest = within(combinations.block(1, blocks - 1, 0, blocks), first)
                .leadingDirections(problem.withRank(problem.rank() - 1), algebra);
        return Estimate.of(Subspace.spanning(first.basis()
                        .above(rest.directions().times(first.complement().basis()))))
                .withEigenvalues(DoubleStream.concat(Arrays.stream(top.values()), Arrays.stream(rest.eigenvalues()))
                        .toArray());
    }

    private KroneckerMoment within(Matrix combinations, Subspace known) {
        int n = blocks;
        int left = combinations.rows();
        return new KroneckerMoment(
                samples.projectedOff(known)
                        .withLabels(left * left, (labels, radius, result) -> {
                            Matrix t = combinations
                                    .times(Matrix.of(n, n, (a, b) -> labels[a * n + b]))
                                    .times(combinations.transpose());
                            Arrays.setAll(result, k -> t.get(k / left, k % left));
                        })
                        .cached(),
                left);
    }
}
