package io.zonal.diagnostics.columns;

import io.zonal.api.Matrix;
import io.zonal.model.explain.Trend;
import java.util.List;
import java.util.Optional;

/**
 * The mean prediction at some values, or levels, of one column.
 *
 * @param values one row, ascending; none for levels
 * @param common the positions of the named levels that have enough rows to speak of
 * @param means one row for the mean, or one for the probability of each class
 * @param leadingOutput the row that moves most; of two classes, the second
 * @param ofLogOdds how those of each class move along a number; none for levels
 * @param isSteady whether hardly any row moves against the trend; for levels, whether the means show half of what they do to a row
 */
public record EffectCurve(
        String column,
        Matrix values,
        List<String> levels,
        List<Integer> common,
        Matrix means,
        Matrix standardErrors,
        int leadingOutput,
        Trend trend,
        boolean isSteady,
        List<Double> ofLogOdds,
        Optional<Gap> gap) {
    /** The mean of the leading output in rows that lack the column: as they are, and with the values of other rows. */
    public record Gap(double with, double without) {}
}
