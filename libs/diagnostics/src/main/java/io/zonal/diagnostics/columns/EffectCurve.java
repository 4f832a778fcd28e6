package io.zonal.diagnostics.columns;

import io.zonal.api.Matrix;
import java.util.List;

/**
 * The mean prediction at some values, or levels, of one column.
 *
 * @param values one row, ascending; none for levels
 * @param means one row for the mean, or one for the probability of each class
 * @param leadingOutput the row that moves most; of two classes, the second
 */
public record EffectCurve(
        String column,
        Matrix values,
        List<String> levels,
        Matrix means,
        Matrix standardErrors,
        int leadingOutput,
        Trend trend) {

    /** Which way the leading row goes. */
    public enum Trend {
        RISES,
        FALLS,
        TURNS,
        INTERACTS,
        BY_LEVEL
    }
}
