package io.zonal.runner;

import io.zonal.api.Notice;
import io.zonal.model.Scores;
import java.util.List;
import java.util.OptionalDouble;

/** How well a method predicted rows that it had not been fitted to. */
public final class HeldOutScores {
    private final Scores scores;
    private final List<Notice> notices;

    HeldOutScores(Scores scores) {
        this(scores, List.of());
    }

    HeldOutScores(Scores scores, List<Notice> notices) {
        this.notices = notices;
        this.scores = scores;
    }

    /** Returns what {@link Model#score} filled in or left out. */
    public List<Notice> notices() {
        return notices;
    }

    /** Returns the number of those rows. */
    public long rows() {
        return scores.rows();
    }

    /** Returns the share of a numeric target's variance that it explained. */
    public OptionalDouble r2() {
        return scores.r2();
    }

    /** Returns the share of the deviance that it explained, in its family, beside a model without a predictor. */
    public OptionalDouble devianceExplained() {
        return scores.devianceExplained();
    }

    /** Returns the root of its mean squared error, for a numeric target. */
    public OptionalDouble rmse() {
        return scores.rmse();
    }

    /** Returns the share of rows whose class was the likeliest. */
    public OptionalDouble accuracy() {
        return scores.accuracy();
    }

    /** Returns minus the mean natural logarithm of the probability that it gave to each row's class. */
    public OptionalDouble logLoss() {
        return scores.logLoss();
    }

    /** Returns the area under the ROC curve; for several classes, the mean over each against the rest. */
    public OptionalDouble auc() {
        return scores.auc();
    }
}
