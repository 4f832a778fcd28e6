package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import java.util.Arrays;

/**
 * Intervals to which some values are held.
 *
 * @param ends one row for each value: its least, and its largest
 */
public record Ranges(Matrix ends) {
    /** Returns the range of each array. */
    public static Ranges of(double[][] values) {
        return new Ranges(
                Matrix.of(values.length, 2, (j, end) -> end == 0 ? Doubles.min(values[j]) : Doubles.max(values[j])));
    }

    /** Moves each end outwards by a share of the length. */
    public Ranges widened(double share) {
        return new Ranges(Matrix.of(
                ends.rows(), 2, (j, end) -> ends.get(j, end) + share * (ends.get(j, end) - ends.get(j, 1 - end))));
    }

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
