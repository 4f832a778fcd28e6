package io.zonal.model;

import com.google.common.primitives.Doubles;
import java.util.Arrays;

/**
 * The usual size of a model's error at a row.
 *
 * @param logarithm a sum over the {@link #features} of the row
 * @param range that of the logarithm
 */
public record NoiseScale(Sums logarithm, Ranges range) {

    /** Returns the inputs, the indices and the mean, each as the model holds it to its range. */
    public static double[] features(PenalisedModel model, double[] inputs) {
        double[] sums = model.sums(inputs);
        return Doubles.concat(
                model.inputRanges().hold(inputs),
                model.indexRanges().hold(Arrays.copyOf(sums, model.indices().count())),
                model.atSums(sums));
    }

    /** Returns how many features a model has. */
    public static int width(PenalisedModel model) {
        return model.indices().axes().columns() + model.indices().count() + 1;
    }

    /** Returns the size at some features. */
    public double at(double[] features) {
        return Math.exp(range.hold(0, logarithm.at(features)[0]));
    }
}
