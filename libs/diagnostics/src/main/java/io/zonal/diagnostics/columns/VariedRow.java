package io.zonal.diagnostics.columns;

import io.zonal.api.Vectors;
import io.zonal.model.PenalisedModel;
import java.util.function.UnaryOperator;

/** A model's prediction for one row, as a function of some of its inputs. The rest of the row is summed only once. */
final class VariedRow {

    private final PenalisedModel model;
    private final UnaryOperator<double[]> part;
    private final double[] rest;

    /** Takes the model's sums of the row, the function that gives the part of some inputs in them, and their present values. */
    VariedRow(PenalisedModel model, double[] sums, UnaryOperator<double[]> part, double[] values) {
        this.model = model;
        this.part = part;
        this.rest = sums.clone();
        Vectors.addScaled(rest, -1, part.apply(values));
    }

    double[] at(double[] values) {
        double[] sums = part.apply(values);
        Vectors.addScaled(sums, 1, rest);
        return model.atSums(sums);
    }
}
