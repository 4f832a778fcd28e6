package io.zonal.estimators.spectral.passing;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Design;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.function.DoubleUnaryOperator;

/**
 * Approximate message passing under a Gaussian prior. With {@code W} the estimate, whose rows have length 1 once they are
 * certain, {@code V} its uncertainty, and {@code g = V^-1 (E[z | y, omega, V] - omega)}:
 *
 * <pre>omega = W x - V g_before,   A = mean(g g') m/d,   W = (I + A)^-1 (sum(g x') / d + A W),   V = (I + A)^-1</pre>
 */
final class Messages {
    private static final double FIRST_LENGTH = 0.1;

    /** No direction is longer than 1 at the optimum, so one whose square passes this is running away. */
    private static final double LONGEST_SQUARE = 1.2;

    /** A round that moves the estimate by less than this share of its uncertainty is the last. */
    private static final double SETTLED = 0.02;

    private static final int SHARP_ROUNDS = 5;

    /** With a discrete label, messages never come to rest. They stop once the variance has not fallen for so many rounds. */
    private static final int IDLE_ROUNDS = 25;

    private static final double LONG_SQUARE = 0.7;
    private static final double MOST_SURPRISE = 10;

    /** Once every direction is long, no short one can be growing, so this larger share is enough. */
    private static final double SETTLED_IF_LONG = 0.06;

    /** The factor by which the rows in use grow in each round. */
    private static final double GROWTH = 1.08;

    private final Design all;
    private final Settings settings;
    private final LinearAlgebra algebra;
    private Matrix estimate;

    /** The running mean of the estimates that the damped {@code g} was computed from. */
    private Matrix remembered;

    private Matrix variance;

    /** The factor by which the scores are larger than their curvature expects, which shows that the variance is too small. */
    private double surprise = 1;

    private Matrix g;
    private int sharpRounds;
    private int idleRounds;
    private double leastTrace = Double.POSITIVE_INFINITY;

    /**
     * How messages are passed.
     *
     * @param unit the factor that gives the predictors a variance of 1
     * @param damping the share of the last round's messages that is kept
     * @param leastVariance the uncertainty at which an index is known as well as the likelihood can tell
     * @param firstRows the rows of the first round. With many more than predictors, small errors in {@code A} would swamp weak directions
     */
    record Settings(double unit, double damping, double leastVariance, int firstRows) {}

    /** Starts from a short estimate along some directions. */
    Messages(Design x, Subspace start, Settings settings, LinearAlgebra algebra) {
        this.all = x;
        this.settings = settings;
        this.algebra = algebra;
        estimate = start.basis().times(FIRST_LENGTH);
        remembered = estimate;
        variance = Matrix.identity(start.rank());
        g = Matrix.of(start.rank(), Math.min(x.rows(), settings.firstRows), (a, i) -> 0);
    }

    Matrix estimate() {
        return estimate;
    }

    /** Takes one round. Returns whether the estimate has stopped moving, or is as sharp as it can be. */
    boolean pass(Likelihood likelihood) {
        int rank = estimate.rows();
        int d = estimate.columns();
        Design x = all.range(0, g.columns());
        Matrix omega = Matrix.ofRows(x.times(estimate.times(settings.unit).toArray()))
                .plus(variance.times(g).times(-1));
        Likelihood.Scores scores =
                likelihood.scores(omega, Symmetric.map(variance, value -> Math.min(1, surprise * value), algebra));
        Matrix fresh = scores.gradients();
        g = damped(g, fresh);
        double ratio = (Symmetric.sumOfSquares(fresh) + d)
                / (Math.max(0, scores.curvature().trace()) + d);
        boolean isLong = algebra.eigen(estimate.times(estimate.transpose())).values()[rank - 1] > LONG_SQUARE;
        surprise = isLong ? Math.max(1, Math.min(MOST_SURPRISE, surprise * Math.sqrt(ratio))) : 1;
        remembered = damped(remembered, estimate);

        // At the Bayes optimum the two terms agree. Either alone can run away at finite size.
        Matrix a = Symmetric.map(
                scores.curvature().plus(fresh.times(fresh.transpose())),
                value -> Math.max(value / (2 * d), -0.5),
                algebra);
        double[][] field = a.times(remembered).toArray();
        x.addTransposed(g.times(settings.unit / d).toArray(), field);
        Matrix shrink = Symmetric.map(a, value -> 1 / (1 + value), algebra);
        Matrix free = shrink.times(Matrix.ofRows(field));
        if (!Double.isFinite(size(free))) {
            throw new BadInputException("message passing diverged; raise the option 'damping'");
        }
        Matrix next = ofLengths(free, square -> Math.sqrt(LONGEST_SQUARE / Math.max(LONGEST_SQUARE, square)))
                .times(free);
        variance = damped(
                variance,
                Symmetric.map(shrink, value -> Math.min(1, Math.max(value, settings.leastVariance)), algebra));

        // Each direction is measured against its own length, as a short one may be growing.
        double change = size(ofLengths(next, square -> 1 / Math.sqrt(Math.abs(square) + 1e-8))
                .times(next.plus(estimate.times(-1))));
        estimate = next;
        sharpRounds = variance.trace() < 1.5 * rank * settings.leastVariance ? sharpRounds + 1 : 0;
        if (x.rows() < all.rows()) {
            Matrix before = g;
            g = Matrix.of(
                    rank,
                    (int) Math.min(all.rows(), Math.ceil(GROWTH * x.rows())),
                    (k, i) -> i < x.rows() ? before.get(k, i) : 0);
            return sharpRounds >= SHARP_ROUNDS;
        }
        idleRounds = !isLong || variance.trace() < 0.95 * leastTrace ? 0 : idleRounds + 1;
        leastTrace = idleRounds == 0 ? variance.trace() : leastTrace;
        return change
                        < (isLong ? SETTLED_IF_LONG : SETTLED)
                                * Math.sqrt(variance.trace() / rank)
                                * Math.min(1, size(next))
                || sharpRounds >= SHARP_ROUNDS
                || idleRounds >= IDLE_ROUNDS;
    }

    /** Applies a function to the squared lengths along the principal axes of some rows. */
    private Matrix ofLengths(Matrix rows, DoubleUnaryOperator function) {
        return Symmetric.map(rows.times(rows.transpose()), function, algebra);
    }

    private Matrix damped(Matrix before, Matrix now) {
        return before.times(settings.damping).plus(now.times(1 - settings.damping));
    }

    private static double size(Matrix matrix) {
        return Math.sqrt(Symmetric.sumOfSquares(matrix));
    }
}
