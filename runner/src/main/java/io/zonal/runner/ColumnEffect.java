package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.diagnostics.columns.EffectCurve;
import io.zonal.model.explain.Trend;
import java.util.List;
import java.util.Optional;

/** The mean prediction at some values, or levels, of one column, with the other columns as they are. */
public final class ColumnEffect {

    private final EffectCurve curve;

    /** The mean of the {@link #leadingRow} in rows that lack the column: as they are, and with the values of other rows. */
    public record Gap(double with, double without) {}

    ColumnEffect(EffectCurve curve) {
        this.curve = curve;
    }

    /** Returns the name of the column. Of a set it is the most typical, and the others move along with it. */
    public String column() {
        return curve.column();
    }

    /** Returns the ascending values of a number, in its own units; none for levels. */
    public double[] values() {
        return curve.values().row(0);
    }

    /** Returns the commonest levels; none for a number. */
    public List<String> levels() {
        return curve.levels();
    }

    /** Returns one row for the target's mean, or one for each class's probability, with an entry for each value or level. */
    public Matrix means() {
        return curve.means();
    }

    /** Returns their standard errors, roughly, from the fits without each fold. */
    public Matrix standardErrors() {
        return curve.standardErrors();
    }

    /** Returns the row of the {@link #means} that moves most. Of two classes it is the second. */
    public int leadingRow() {
        return curve.leadingOutput();
    }

    /** Returns which way that row goes. */
    public Trend trend() {
        return curve.trend();
    }

    /** Returns whether it goes that way throughout, in nearly every row. For levels, it is false if other columns decide their order. */
    public boolean isSteady() {
        return curve.isSteady();
    }

    /** Returns the positions of those {@link #levels} that are named, and have 20 rows or a twentieth of all. */
    public List<Integer> commonLevels() {
        return curve.common();
    }

    /** Returns what a gap does, if as many rows have one. */
    public Optional<Gap> gap() {
        return curve.gap().map(gap -> new Gap(gap.with(), gap.without()));
    }

    /** Returns how the log odds of each class move from the first of the {@link #values} to the last; none for levels, or a numeric target. */
    public List<Double> ofLogOdds() {
        return List.copyOf(curve.ofLogOdds());
    }
}
