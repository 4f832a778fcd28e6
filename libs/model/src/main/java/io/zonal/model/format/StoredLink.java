package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.core.Bumps;
import io.zonal.model.BumpModel;
import io.zonal.model.SmoothLink;
import java.util.List;
import java.util.stream.IntStream;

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
    static StoredLink of(BumpModel model) {
        SmoothLink link = model.link();
        return new StoredLink(
                NestedLists.lists(model.axes()),
                Doubles.asList(model.shifts().row(0)),
                NestedLists.lists(link.basis().centres()),
                IntStream.range(0, link.basis().centres().rows())
                        .mapToObj(link.basis()::radius)
                        .toList(),
                NestedLists.lists(link.coefficients()),
                NestedLists.lists(link.ranges()),
                link.lowest(),
                link.highest());
    }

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
