package io.zonal.runner;

import io.zonal.model.FittedModel;
import io.zonal.tables.coding.CodedRow;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a model says about one row. */
public final class Prediction {
    private final FittedModel model;
    private final Optional<CodedRow> row;
    private final double[] values;
    private final double[] indices;

    Prediction(FittedModel model, Optional<CodedRow> row) {
        this.model = model;
        this.row = row;
        this.values = row.map(model.predictor()::at).orElse(new double[0]);
        this.indices = row.map(model.predictor()::indices).orElse(new double[0]);
    }

    /** Returns whether the row could be scored. If not, a warning says why, and the other methods throw. */
    public boolean isScored() {
        return row.isPresent();
    }

    /** Returns the mean of a numeric target. */
    public double mean() {
        model.requireClasses(false, "likeliestClass or probabilities");
        return ifScored(values)[0];
    }

    /** Returns the likeliest class. */
    public String likeliestClass() {
        return model.likeliest(probabilities());
    }

    /** Returns the probability of each of the {@link Model#classes()}. */
    public double[] probabilities() {
        model.requireClasses(true, "mean");
        return ifScored(values);
    }

    /** Returns the row's index along each direction, as {@link Model#project} does. */
    public double[] indices() {
        return ifScored(indices);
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

    /** Returns the columns in which the row has a number beyond those of the fit, or a level that the fit saw seldom or never. */
    public List<String> outside() {
        model.requireRanges();
        return List.copyOf(coded().outside());
    }

    private CodedRow coded() {
        return row.orElseThrow(() -> new IllegalStateException("this row could not be scored"));
    }

    private double[] ifScored(double[] numbers) {
        coded();
        return numbers.clone();
    }
}
