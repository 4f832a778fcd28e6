package io.zonal.runner;

import io.zonal.model.FittedModel;
import java.util.Optional;

/** What a model says about one row. */
public final class Prediction {
    private final FittedModel model;
    private final boolean scored;
    private final double[] values;
    private final double[] indices;

    Prediction(FittedModel model, Optional<double[]> inputs) {
        this.model = model;
        this.scored = inputs.isPresent();
        this.values = inputs.map(model.predictor()::at).orElse(new double[0]);
        this.indices = inputs.map(model::project).orElse(new double[0]);
    }

    /** Returns whether the row could be scored. If not, a warning says why, and the other methods throw. */
    public boolean isScored() {
        return scored;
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

    private double[] ifScored(double[] numbers) {
        if (!scored) {
            throw new IllegalStateException("this row could not be scored");
        }
        return numbers.clone();
    }
}
