package io.zonal.toolkit.labels;

import io.zonal.api.Matrix;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.Samples;

/** Linear combinations of the labels, one for each row of {@code weights}. */
public record MixedLabels(Matrix weights) implements LabelFunction {
    /** Returns the samples with these combinations as their labels. */
    public Samples applyTo(Samples samples) {
        return samples.withLabels(weights.rows(), this);
    }

    @Override
    public void apply(double[] labels, double radius, double[] result) {
        for (int k = 0; k < result.length; k++) {
            double sum = 0;
            for (int j = 0; j < weights.columns(); j++) {
                sum += weights.get(k, j) * labels[j];
            }
            result[k] = sum;
        }
    }
}
