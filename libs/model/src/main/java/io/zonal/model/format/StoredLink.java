package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.core.Bumps;
import java.util.List;

/** A {@link BumpModel}, as a file has it. */
record StoredLink(
        List<List<Double>> axes,
        List<Double> shifts,
        List<List<Double>> centres,
        List<Double> radii,
        List<List<Double>> coefficients,
        List<List<Double>> ranges,
        double lowest,
        double highest) {

    BumpModel toPredictor(int inputs, int outputs) {
        int rank = shifts.size();
        Bumps basis = new Bumps(NestedLists.matrix(centres, radii.size(), rank), Doubles.toArray(radii));
        return new BumpModel(
                NestedLists.matrix(axes, rank, inputs),
                Matrix.ofRows(Doubles.toArray(shifts)),
                new SmoothLink(
                        basis,
                        NestedLists.matrix(coefficients, outputs, basis.size()),
                        NestedLists.matrix(ranges, rank, 2),
                        lowest,
                        highest));
    }
}
