package io.zonal.estimators.spectral;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.Moments;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.labels.MixedLabels;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/** The mean of {@code T(y) (x) z z'} for matrix-valued labels. A vector lists one direction after another. */
record KroneckerMoment(Samples samples, int blocks, Moments moments) implements SymmetricOperator {
    @Override
    public int size() {
        return blocks * samples.dimension();
    }

    @Override
    public double[] apply(double[] vector) {
        int n = blocks;
        int d = samples.dimension();
        // Row a of the product is the mean of d sum_b T_ab (v_b . x) x / r^2.
        Matrix product = moments.cross(samples.withIndices(Matrix.of(n, d, (b, j) -> vector[b * d + j]))
                .withLabels(n, (labels, radius, result) -> {
                    for (int k = 0; k < n * n && radius > 0; k++) {
                        result[k / n] += labels[k] * labels[n * n + k % n] * d / (radius * radius);
                    }
                }));
        return Arrays.stream(product.toArray()).flatMapToDouble(Arrays::stream).toArray();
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
        // The entries of C T C'.
        Matrix weights = Matrix.of(
                left * left, n * n, (k, j) -> combinations.get(k / left, j / n) * combinations.get(k % left, j % n));
        return new KroneckerMoment(
                new MixedLabels(weights).applyTo(samples.projectedOff(known)).cached(), left, moments);
    }
}
