package io.zonal.estimators.gradient;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.smoothing.Responses;
import java.util.OptionalDouble;

/**
 * The leading eigenvectors of the mean outer product of local gradients. From round to round, the neighbourhoods grow
 * long where the gradients found so far say that the target is flat, and narrow where it is not.
 */
record Opg(Responses.Kind response, Gradients gradients, int rowLimit, Core core) implements Estimator {
    private static final int ROUNDS = 10;

    /** What the directions past the rank keep of their weight in the metric, from round to round. */
    private static final double FADING = 0.6;

    /** A draft is mostly a start for a refiner, so it has few anchors, and takes every other round. */
    private static final int DRAFT_ANCHORS = 160;

    enum Gradients {
        LOCAL_LINEAR,
        NADARAYA_WATSON
    }

    @Override
    public Estimate estimate(Problem problem) {
        KernelSample sample = KernelSample.of(problem, response, rowLimit, "'opg'", core);
        boolean isDraft = problem.stage() == Problem.Stage.DRAFT;
        LocalFits fits = isDraft ? new LocalFits(sample, DRAFT_ANCHORS, core) : new LocalFits(sample, core);
        OuterProduct product = gradients == Gradients.LOCAL_LINEAR
                ? adapted(sample, fits, problem.rank(), isDraft ? 2 : 1, core)
                : OuterProduct.of(fits.smoothedGradients(fits.neighbours(2)), core);
        return product.leading(problem.rank()).withNote("gradients at " + fits.anchors() + " rows");
    }

    static OuterProduct adapted(KernelSample sample, LocalFits fits, int rank, Core core) {
        return adapted(sample, fits, rank, 1, core);
    }

    private static OuterProduct adapted(KernelSample sample, LocalFits fits, int rank, int roundsAtOnce, Core core) {
        int last = fits.neighbours(rank);
        int first = Math.max(last, sample.rows() / 4);
        Matrix identity = Matrix.identity(sample.dimension());
        OuterProduct product = OuterProduct.of(fits.gradients(identity, identity.firstRows(0), first), core);
        for (int round = roundsAtOnce; round <= ROUNDS; round += roundsAtOnce) {
            double fade = Math.pow(FADING, round);
            Matrix metric = product.metric((place, share) -> (place < rank ? 1 : fade) * Math.pow(share, 0.125));
            int neighbours = (int) (last + fade * (first - last));
            product = OuterProduct.of(
                    fits.gradients(metric, product.pairs().vectors().firstRows(rank), neighbours), core);
        }
        return product;
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double d = problem.samples().dimension();
        return OptionalDouble.of(
                ROUNDS * 800.0 * (Math.min(problem.samples().rows(), rowLimit) * (200 + d * d / 4) + 20 * d * d * d));
    }
}
