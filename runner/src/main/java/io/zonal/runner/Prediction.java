package io.zonal.runner;

import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.model.Explainer;
import io.zonal.model.FittedModel;
import io.zonal.model.explain.Explanation;
import io.zonal.model.explain.Reason;
import io.zonal.tables.coding.CodedRow;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a model says about one row. */
public final class Prediction {
    private final FittedModel model;
    private final Optional<CodedRow> row;
    /** They are computed when first asked for, so that this can be on another thread than the one that reads. */
    private volatile double @Nullable [] values;

    private final OptionalInt positive;

    Prediction(FittedModel model, OptionalInt positive, Optional<CodedRow> row) {
        this.positive = positive;
        this.model = model;
        this.row = row;
    }

    /** Returns whether the row could be scored. If not, a warning says why, and the other methods throw. */
    public boolean isScored() {
        return row.isPresent();
    }

    /** Returns the mean of a numeric target. */
    public double mean() {
        model.requireClasses(false, "likeliestClass or probabilities");
        // The model keeps a mean above 0, and no exposure is none.
        return coded().offset() == Double.NEGATIVE_INFINITY ? 0 : values()[0];
    }

    /** Returns the likeliest class. */
    public String likeliestClass() {
        return model.likeliest(probabilities());
    }

    /** Returns the probability of each of the {@link Model#classes()}. */
    public double[] probabilities() {
        model.requireClasses(true, "mean");
        return values().clone();
    }

    /** Returns the row's index along each direction, as {@link Model#project} does. */
    public double[] indices() {
        return model.predictor().indices(coded());
    }

    /**
     * Returns the lower and the upper end of a conformal interval for a numeric target. Of new rows that are like those of the fit, a
     * share of about {@code level} lies within theirs.
     */
    public double[] interval(double level) {
        return model.calibrationFor(level).interval(mean(), model.predictor().errorSize(coded(), mean()), level);
    }

    /** Returns the classes among which the true one is, for at least about that share of such rows. The likeliest comes first. */
    public List<String> plausibleClasses(double level) {
        return Arrays.stream(model.calibrationFor(level)
                        .plausible(probabilities(), model.predictor().doubt(coded()), level))
                .mapToObj(model.description().classes()::get)
                .toList();
    }

    /** Returns the columns in which the row has a number beyond those of the fit, or a level that the fit saw seldom or never.
     * If it has none, it returns any whose values are unlike those of any row of the fit when taken together. */
    public List<String> outside() {
        model.requireRanges();
        return List.copyOf(coded().outside());
    }

    /**
     * Returns the {@linkplain Model#withPositive positive class} if its chance is at least a threshold, and otherwise the likeliest of the others. For a
     * target of 0 and 1 it is one of those.
     */
    public String classAt(double threshold) {
        return model.outcomes().get(positionAt(threshold));
    }

    static int event(FittedModel model, OptionalInt positive, double threshold) {
        if (!(threshold >= 0 && threshold <= 1)) {
            throw new BadInputException("a threshold is a chance from 0 to 1, not " + threshold);
        }
        return model.event(positive);
    }

    private int positionAt(double threshold) {
        int event = event(model, positive, threshold);
        double[] chances = FittedModel.chances(values().clone());
        chances[event] = chances[event] >= threshold ? 2 : -1;
        return largest(chances);
    }

    private int likeliest() {
        return largest(FittedModel.chances(values().clone()));
    }

    private static int largest(double[] numbers) {
        return Doubles.indexOf(numbers, Doubles.max(numbers));
    }

    /**
     * Returns the prediction as a base and a part for each of the {@link Model#columns()}. For classes it explains the log odds of the
     * {@linkplain Model#withPositive positive one}; if none was named among three or more, those of the likeliest.
     */
    public Explanation explanation() {
        return model.explainer().of(coded(), explained());
    }

    private int explained() {
        return positive.orElse(Explainer.usualEvent(values()));
    }

    /**
     * Returns at most so many columns, those that push most first. For a number they may push either way. For a chance they push
     * towards the positive class if one was named, and otherwise towards the likeliest.
     */
    public List<Reason> reasons(int most) {
        return model.outcomes().isEmpty() ? reasons(most, Math::abs) : reasonsFor(positive.orElse(likeliest()), most);
    }

    /** Does the same, but unless a positive class was named, they push towards the {@linkplain #classAt class at a threshold}. */
    public List<Reason> reasons(int most, double threshold) {
        return reasonsFor(positive.orElse(positionAt(threshold)), most);
    }

    private List<Reason> reasonsFor(int outcome, int most) {
        double sign = outcome == explained() ? 1 : -1;
        return reasons(most, part -> sign * part);
    }

    private List<Reason> reasons(int most, DoubleUnaryOperator push) {
        if (most < 1) {
            throw new BadInputException("the number of reasons must be at least 1, not " + most);
        }
        return model.explainer().reasons(coded(), explanation(), most, push);
    }

    private CodedRow coded() {
        return row.orElseThrow(() -> new IllegalStateException("this row could not be scored"));
    }

    private double[] values() {
        double[] known = values;
        if (known == null) {
            known = model.predictor().at(coded());
            values = known;
        }
        return known;
    }
}
