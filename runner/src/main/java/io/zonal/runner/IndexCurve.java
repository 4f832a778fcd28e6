package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.diagnostics.columns.IndexCurves;
import java.util.List;

/** The points that one column adds to each index, as {@link Model#tables} has them, and how sure they are. */
public final class IndexCurve {
    private final IndexCurves.Curve curve;

    IndexCurve(IndexCurves.Curve curve) {
        this.curve = curve;
    }

    /** Returns the name of the column. */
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

    /** Returns one row for each index, with an entry for each value or level. */
    public Matrix points() {
        return curve.points();
    }

    /** Returns their standard errors, roughly, from the fits without each fold. */
    public Matrix standardErrors() {
        return curve.standardErrors();
    }

    /** Returns the standard deviation of its points in an index, as a share of the index's own. */
    public double size(int index) {
        return curve.sizes().get(index);
    }
}
