package io.zonal.model;

import io.zonal.api.Matrix;
import java.util.Arrays;

/**
 * Intervals to which some values are held.
 *
 * @param ends one row for each value: its least, and its largest
 */
public record Ranges(Matrix ends) {

    /** Returns a value, held to its range. */
    public double hold(int index, double value) {
        return Math.max(ends.get(index, 0), Math.min(ends.get(index, 1), value));
    }

    /** Returns each value, held to its range. */
    public double[] hold(double[] values) {
        double[] held = new double[values.length];
        Arrays.setAll(held, j -> hold(j, values[j]));
        return held;
    }
}
