package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The leading eigenvectors of the mean outer product of gradients that the table itself holds. */
record ActiveSubspace(LinearAlgebra algebra) implements Estimator {
    /** Eigenvalues below this share of the largest are taken as equal: they are rounding, or of no use. */
    private static final double NEGLIGIBLE = 1e-6;

    /** An eigenvalue stands apart if it is this many times the next. */
    private static final double CLEAR_RATIO = 3;

    /** Directions that hold this share of the mean square are not left out in silence. */
    private static final double NOTABLE_SHARE = 0.05;

    /** Provides {@code active-subspace}. */
    public static final class Provider extends CoreEstimatorProvider {
        public Provider() {
            super(
                    "active-subspace",
                    "the outer product of the gradients that the table holds",
                    Traits.of(
                            Trait.NEEDS_GRADIENTS,
                            Trait.CHOOSES_RANK,
                            Trait.AUTO_CANDIDATE,
                            Trait.HANDLES_COLLINEAR,
                            Trait.TAKES_WEIGHTS));
        }

        @Override
        public Estimator create(Options options) {
            return new ActiveSubspace(core().algebra());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        Matrix products = problem.facts()
                .gradientProducts()
                .filter(mean -> mean.columns() == problem.samples().dimension())
                .orElseThrow(() -> new BadInputException("'active-subspace' needs columns of gradients")
                        .mendedBy(Setting.GRADIENTS));
        if (!(products.trace() > 0)) {
            throw new BadInputException("all gradients are 0");
        }
        OuterProduct product = new OuterProduct(algebra.eigen(products));
        double[] values = product.pairs().values();
        int rank = problem.isRankOpen() ? widestGap(values, problem) : problem.rank();
        return product.leading(rank)
                .withNote(String.format(
                        Locale.ROOT,
                        "%s, and %s %.4g%% of the gradients' mean square",
                        problem.isRankOpen()
                                ? "the eigenvalues of the gradients set the rank"
                                : "the directions come from the gradients",
                        rank == 1 ? "one direction holds" : rank + " directions hold",
                        100 * Arrays.stream(values).limit(rank).sum() / products.trace()));
    }

    /** Returns the rank after which the eigenvalues fall by the largest ratio, unless even the last is notable. Few rows give zeros, which are no gap. */
    private static int widestGap(double[] values, Problem problem) {
        IntToDoubleFunction ratio = rank ->
                Math.max(values[rank - 1], NEGLIGIBLE * values[0]) / Math.max(values[rank], NEGLIGIBLE * values[0]);
        double total = Arrays.stream(values).sum();
        if (values[values.length - 1] >= NOTABLE_SHARE * total) {
            return values.length;
        }
        long rows = problem.samples().rows();
        // Where the rows are about as many as the predictors, the last eigenvalues of noise fall steeply too.
        int highest = (int)
                (rows > 4L * values.length
                        ? values.length - 1
                        : Math.min(values.length - 1, Math.max(1, Math.min(rows / 4, values.length * 3L / 4 + 1))));
        int rank = IntStream.rangeClosed(1, highest)
                .boxed()
                .max(Comparator.comparingDouble(ratio::applyAsDouble))
                .orElse(1);
        if (rank < values.length && ratio.applyAsDouble(rank) < CLEAR_RATIO) {
            problem.warn("the eigenvalues of the gradients have no clear gap, so the rank is uncertain");
        } else if (rank < values.length && values[rank] >= NOTABLE_SHARE * total) {
            problem.warn("a further direction holds " + Math.round(100 * values[rank] / total)
                    + "% of the gradients' mean square, so the rank may be higher");
        }
        return rank;
    }
}
