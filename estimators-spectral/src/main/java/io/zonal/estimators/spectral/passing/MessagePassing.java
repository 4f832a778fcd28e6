package io.zonal.estimators.spectral.passing;

import io.zonal.api.BadInputException;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.labels.Channel;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.plugin.Symmetric;

/** Bayes-optimal message passing for a known link. */
public record MessagePassing(int steps, double damping, Core core) implements Estimator {
    /** More rows for each predictor add little but time. */
    private static final int ROWS_PER_PREDICTOR = 100;

    private static final int FIRST_ROWS_PER_PREDICTOR = 6;

    /** The variance at which an index is known as well as the rows, which are floats, allow to matter. */
    private static final double LEAST_VARIANCE = 1e-5;

    /** Provides {@code amp}. */
    public static final class Provider extends CoreEstimatorProvider {
        private static final Option<Integer> STEPS = Option.integer("steps", "most rounds", 300, 1, 100_000);
        private static final Option<Double> DAMPING =
                Option.real("damping", "share of the last round's messages that is kept", 0.3, 0, 0.99);

        public Provider() {
            super(
                    "amp",
                    "Bayes-optimal approximate message passing for a known link",
                    Traits.of(Trait.NEEDS_LINK).upToRank(Channel.HIGHEST_RANK),
                    STEPS,
                    DAMPING);
        }

        @Override
        public Estimator create(Options options) {
            return new MessagePassing(options.get(STEPS), options.get(DAMPING), core());
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        KnownLink link = problem.link().orElseThrow();
        if (link.generativeExponent().orElse(Integer.MAX_VALUE) > 2) {
            throw new BadInputException(
                    "'amp' needs a generative exponent of 1 or 2; the planner tells what suits this link");
        }
        int d = problem.samples().dimension();
        // The indices of points on one sphere are as good as Gaussian.
        if (!link.inputs().isGaussian() && link.inputs().shells(d).size() != 1) {
            problem.warn("'amp' takes the predictors to be Gaussian");
        }
        Subsample rows = Rows.atMost(Math.max(2000, ROWS_PER_PREDICTOR * d), "'amp'", problem);
        Likelihood likelihood = new KnownLikelihood(
                Channel.of(link, d), new LocalChannel(link.link(), d, core.algebra()), rows.labels(), core);
        Messages messages = new Messages(
                core.regressions().design(rows.inputs()),
                Subspace.random(link.link().rank(), d, Seeds.generator(problem.seed(), "amp")),
                new Messages.Settings(
                        link.inputs().hidesRadius() ? Math.sqrt(d) : 1,
                        damping,
                        LEAST_VARIANCE,
                        FIRST_ROWS_PER_PREDICTOR * d),
                core.algebra());
        int taken = 0;
        boolean settled = false;
        for (; taken < steps && !settled; taken++) {
            problem.announce("round " + (taken + 1) + " of message passing");
            settled = messages.pass(likelihood);
        }
        if (!settled) {
            problem.warn("message passing did not settle in " + steps
                    + " rounds; raise the option 'steps' or 'damping', or add rows");
        }
        return Symmetric.leading(messages.estimate(), problem, core.algebra())
                .withNote("messages were passed for " + taken + " rounds");
    }
}
