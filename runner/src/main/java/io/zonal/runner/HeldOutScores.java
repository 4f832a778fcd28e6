package io.zonal.runner;

import io.zonal.api.Notice;
import io.zonal.model.Costs;
import io.zonal.model.LabelledScorer;
import io.zonal.model.Scores;
import io.zonal.model.explain.CostCurve;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** How well a method predicted rows that it had not been fitted to. */
public final class HeldOutScores {
    private final Scores scores;
    private final List<Notice> notices;

    private final Optional<LabelledScorer.Rows> rows;
    private final OptionalInt positive;

    HeldOutScores(Scores scores) {
        this.scores = scores;
        this.notices = List.of();
        this.rows = Optional.empty();
        this.positive = OptionalInt.empty();
    }

    HeldOutScores(LabelledScorer.Rows rows, OptionalInt positive, List<Notice> notices) {
        this.scores = rows.scores();
        this.notices = notices;
        this.rows = Optional.of(rows);
        this.positive = positive;
    }

    /**
     * Returns the best threshold for the chance of the {@linkplain Model#withPositive positive class}, given what each kind of error costs.
     *
     * @throws IllegalStateException unless these scores come from {@link Model#score}
     */
    public CostCurve costs(double falsePositive, double falseNegative) {
        Costs.check(falsePositive, falseNegative);
        LabelledScorer.Rows scored = rows.orElseThrow(() -> new IllegalStateException("costs come from Model.score"));
        return scored.costs(scored.model().event(positive), falsePositive, falseNegative);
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
