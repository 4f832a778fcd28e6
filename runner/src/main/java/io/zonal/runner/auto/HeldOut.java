package io.zonal.runner.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Responses;
import io.zonal.toolkit.Smoother;
import io.zonal.toolkit.Smoothers;
import java.util.stream.IntStream;

/**
 * A split of the rows, which scores directions by how well a smoother along them predicts functions of the label on the
 * part that neither has seen. That sees any change in the law of the label, where squared error sees only its mean.
 */
public final class HeldOut {
    /** The one-sided 1% point of the normal law. */
    public static final double CONVINCING = 2.33;

    static final int FOLDS = 5;
    private static final int MOST_TRAINING_ROWS = 20_000;
    private static final int MOST_TESTING_ROWS = 10_000;

    private final Problem training;
    private final Smoothers smoothers;
    private final Subsample testing;
    private final Matrix outcomes;

    /** Holds out one of the folds. */
    public HeldOut(Problem problem, int fold, Core core) {
        double from = fold / (double) FOLDS;
        double to = (fold + 1.0) / FOLDS;
        Samples all = problem.samples();
        this.training =
                problem.withSamples(all.fold(problem.seed(), to, from + 1).cached());
        Samples held = all.fold(problem.seed(), from, to);
        if (Math.min(training.samples().rows(), held.rows()) < 2) {
            throw new BadInputException("there are too few distinct rows to hold some out");
        }
        Responses responses = Responses.ofLaw(training, core);
        this.smoothers = new Smoothers(
                responses.applyTo(training.samples()).subsample(MOST_TRAINING_ROWS, problem.seed()),
                problem.seed(),
                core);
        this.testing = responses.applyTo(held).subsample(MOST_TESTING_ROWS, problem.seed());
        this.outcomes = testing.labels();
    }

    /** Returns the problem on the other folds. */
    public Problem training() {
        return training;
    }

    /** Returns how much better than no direction these predict. */
    public Score score(Subspace subspace) {
        Smoother smoother = smoothers.best(subspace).smoother();
        Matrix indices = testing.indices(smoother.axes());
        return new Score(IntStream.range(0, outcomes.rows())
                .mapToDouble(i -> {
                    double[] outcome = outcomes.row(i);
                    double[] error = smoother.predict(indices.row(i));
                    Vectors.addScaled(error, -1, outcome);
                    return (Vectors.dot(outcome, outcome) - Vectors.dot(error, error)) / outcome.length;
                })
                .toArray());
    }
}
