package io.zonal.model.format;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import java.util.Arrays;

/**
 * The label's mean, or its class probabilities, as a function of a few indices.
 *
 * @param basis the functions of the indices
 * @param coefficients one row for the mean, or one for each class
 * @param ranges each index's lowest and highest value in training; beyond them, the bumps stay as they are there
 * @param lowest the least mean
 * @param highest the largest mean
 */
record SmoothLink(Bumps basis, Matrix coefficients, Matrix ranges, double lowest, double highest) {
    /** No class is ever ruled out entirely. */
    private static final double LEAST_PROBABILITY = 1e-4;

    /** Returns whether it gives class probabilities. */
    public boolean hasClasses() {
        return coefficients.rows() > 1;
    }

    /** Returns the mean alone, or the probability of each class. */
    double[] at(double[] indices) {
        double[] inside = new double[indices.length];
        Arrays.setAll(inside, a -> Math.max(ranges.get(a, 0), Math.min(ranges.get(a, 1), indices[a])));
        double[] features = basis.at(inside);
        System.arraycopy(indices, 0, features, 1, indices.length);
        double[] values = coefficients.times(features);
        if (!hasClasses()) {
            return new double[] {Math.max(lowest, Math.min(highest, values[0]))};
        }
        Arrays.setAll(values, k -> Math.max(LEAST_PROBABILITY, values[k]));
        return Vectors.scaled(1 / Arrays.stream(values).sum(), values);
    }
}
