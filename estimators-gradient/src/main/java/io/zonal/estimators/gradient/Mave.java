package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.smoothing.Responses;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Minimum average variance estimation. It alternates between local linear fits in the indices {@code B x}, and the least
 * squares solution for {@code B} given their slopes.
 */
record Mave(Responses.Kind response, int rowLimit, Core core) implements Estimator {
    private static final int MOST_ROUNDS = 15;
    private static final double SETTLED = 1e-5;

    /** One anchor's part in the normal equations: {@code (slopes' slopes) (x) covariance}, and their right side. */
    private record Terms(Matrix slopeProducts, Matrix covariance, Matrix rightSide) {}

    @Override
    public Estimate estimate(Problem problem) {
        KernelSample sample = KernelSample.of(problem, response, rowLimit, "'mave'", core);
        LocalFits fits = new LocalFits(sample, core);
        Subspace subspace = problem.start()
                .orElseGet(() -> Opg.adapted(sample, fits, problem.rank(), core)
                        .leading(problem.rank())
                        .subspace());
        int rounds = 0;
        boolean settled = false;
        while (rounds < MOST_ROUNDS && !settled) {
            Subspace next = improved(subspace.basis(), fits);
            settled = core.algebra().overlap(next, subspace) > 1 - SETTLED;
            subspace = next;
            rounds++;
        }
        return Estimate.of(subspace).withNote("local fits at " + fits.anchors() + " rows, in " + rounds + " rounds");
    }

    private Subspace improved(Matrix basis, LocalFits fits) {
        int rank = basis.rows();
        int d = basis.columns();
        List<Terms> terms = fits.each(
                basis,
                fits.neighbours(rank) / 2,
                local -> terms(basis, fits.ofPredictors(local), fits.withResponses(local)));
        Matrix rightSide =
                terms.stream().map(Terms::rightSide).reduce(Matrix::plus).orElseThrow();
        Matrix normal = Matrix.of(rank * d, rank * d, (p, q) -> {
            double sum = 0;
            for (Terms term : terms) {
                sum += term.slopeProducts.get(p / d, q / d) * term.covariance.get(p % d, q % d);
            }
            return sum;
        });
        // The ridge pulls towards the present basis, so a direction that no slope uses stays as it is.
        double ridge = 1e-6 * normal.trace() / normal.rows() + Double.MIN_NORMAL;
        Matrix pulled = rightSide.plus(basis.times(ridge));
        double[] solution = core.algebra()
                .solve(
                        normal.plusDiagonal(ridge),
                        IntStream.range(0, rank * d)
                                .mapToDouble(p -> pulled.get(p / d, p % d))
                                .toArray());
        Matrix strengths = core.algebra()
                .eigen(terms.stream()
                        .map(Terms::slopeProducts)
                        .reduce(Matrix::plus)
                        .orElseThrow())
                .vectors();
        return Subspace.spanning(strengths.times(Matrix.of(rank, d, (a, j) -> solution[a * d + j])));
    }

    private Terms terms(Matrix basis, Matrix covariance, Matrix cross) {
        Matrix within = basis.times(covariance).times(basis.transpose());
        Matrix slopes = core.algebra()
                .solve(within.plus(within.transpose()).times(0.5).plusDiagonal(1e-6), cross.times(basis.transpose()));
        return new Terms(
                slopes.transpose().times(slopes), covariance, slopes.transpose().times(cross));
    }
}
