package io.zonal.api.core;

import io.zonal.api.data.Samples;

/**
 * The size of a problem, which is all that its cost depends on.
 *
 * @param rows the number of rows
 * @param dimension the length of {@code x}
 * @param labels the number of label columns
 */
public record Shape(long rows, int dimension, int labels) {
    /** Returns the shape of some samples. */
    public static Shape of(Samples samples) {
        return new Shape(samples.rows(), samples.dimension(), samples.labelCount());
    }
}
