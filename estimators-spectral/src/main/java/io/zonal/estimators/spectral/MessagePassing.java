package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.Channel;
import io.zonal.toolkit.CoreEstimatorProvider;
import io.zonal.toolkit.Rows;
import io.zonal.toolkit.Symmetric;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Bayes-optimal approximate message passing for a known link and a Gaussian prior. With {@code W} the estimate, whose
 * rows have length 1 once they are certain, {@code V} its uncertainty, and {@code g = V^-1 (E[z | y, omega, V] - omega)}:
 *
 * <pre>omega = W x - V g_before,   A = mean(g g') m/d,   W = (I + A)^-1 (sum(g x') / d + A W),   V = (I + A)^-1</pre>
 */
record MessagePassing(int steps, double damping, Core core) implements Estimator {
    /** More rows for each predictor add little but time. */
    private static final int ROWS_PER_PREDICTOR = 100;

    private static final double FIRST_LENGTH = 0.1;

    private static final int SHARP_ROUNDS = 20;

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
        if (!link.inputs().isGaussian()) {
            problem.warn("'amp' takes the predictors to be Gaussian");
        }
        int d = problem.samples().dimension();
        Messages messages =
                new Messages(problem, Rows.atMost(Math.max(5000, ROWS_PER_PREDICTOR * d), "'amp'", problem));
        int taken = 0;
        boolean settled = false;
        for (; taken < steps && !settled; taken++) {
            problem.announce("round " + (taken + 1) + " of message passing");
            settled = messages.pass();
        }
        if (!settled) {
            problem.warn("message passing did not settle in " + steps
                    + " rounds; raise the option 'steps' or 'damping', or add rows");
        }
        return Symmetric.leading(messages.estimate, problem, core.algebra())
                .withNote("messages were passed for " + taken + " rounds");
    }

    private final class Messages {
        private final Channel channel;
        private final Design x;
        private final List<Channel.Bin> bins;
        private final int rank;
        private final int d;

        /** Rows of length 1 stand for Gaussian ones. */
        private final double unit;

        private Matrix estimate;

        /** The running mean of the estimates that the damped {@code g} was computed from. */
        private Matrix remembered;

        private Matrix variance;
        private Matrix g;
        private int sharpRounds;

        Messages(Problem problem, Subsample rows) {
            KnownLink link = problem.link().orElseThrow();
            d = rows.dimension();
            unit = link.inputs().hidesRadius() ? Math.sqrt(d) : 1;
            channel = new Channel(link.link(), d);
            rank = channel.rank();
            x = core.regressions().design(rows.inputs());
            bins = Arrays.stream(rows.labels().column(0))
                    .mapToObj(y -> channel.bins().get(channel.slices().indexOf(y)))
                    .toList();
            estimate = Subspace.random(rank, d, Seeds.generator(problem.seed(), "amp"))
                    .basis()
                    .times(FIRST_LENGTH);
            remembered = estimate;
            variance = Matrix.identity(rank);
            g = Matrix.of(rank, x.rows(), (a, i) -> 0);
        }

        /** Returns whether the estimate has stopped moving, or is as sharp as the channel allows. */
        boolean pass() {
            Matrix omega = Matrix.ofRows(x.times(estimate.times(unit).toArray()))
                    .plus(variance.times(g).times(-1));
            Matrix precision = Symmetric.map(variance, value -> 1 / value, core.algebra());
            List<Channel.Score> scores = IntStream.range(0, x.rows())
                    .mapToObj(i -> channel.score(bins.get(i), omega.column(i), precision))
                    .toList();
            Matrix fresh = Matrix.of(rank, x.rows(), (k, i) -> scores.get(i).gradient()[k]);
            g = damped(g, fresh);
            remembered = damped(remembered, estimate);
            Matrix curvature = scores.stream()
                    .map(Channel.Score::curvature)
                    .reduce(Matrix::plus)
                    .orElseThrow();
            // At the Bayes optimum the two terms agree. Either alone can run away at finite size.
            Matrix a = Symmetric.map(
                    curvature.plus(fresh.times(fresh.transpose())),
                    value -> Math.max(value / (2 * d), -0.5),
                    core.algebra());
            double[][] field = a.times(remembered).toArray();
            x.addTransposed(g.times(unit / d).toArray(), field);
            Matrix shrink = Symmetric.map(a, value -> 1 / (1 + value), core.algebra());
            Matrix next = shrink.times(Matrix.ofRows(field));
            variance = damped(
                    variance,
                    Symmetric.map(shrink, value -> Math.min(1, Math.max(value, channel.resolution())), core.algebra()));
            // Each direction is measured against its own length, as a short one may be growing.
            double change = size(Symmetric.map(
                            next.times(next.transpose()),
                            value -> 1 / Math.sqrt(Math.abs(value) + 1e-8),
                            core.algebra())
                    .times(next.plus(estimate.times(-1))));

            if (!(size(next) < 100)) {
                throw new BadInputException(
                        "message passing diverged; raise the option 'damping', or check that the link and the target have the same units");
            }
            estimate = next;
            sharpRounds = variance.trace() < 1.5 * rank * channel.resolution()
                            && size(next) * size(next) > rank * (1 - 2 * channel.resolution())
                    ? sharpRounds + 1
                    : 0;
            return change < channel.resolution() / 8 || sharpRounds == SHARP_ROUNDS;
        }

        private Matrix damped(Matrix before, Matrix now) {
            return before.times(damping).plus(now.times(1 - damping));
        }

        private double size(Matrix matrix) {
            return Math.sqrt(Symmetric.sumOfSquares(matrix));
        }
    }
}
