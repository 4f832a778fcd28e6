package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.model.ExponentialFamily;
import io.zonal.model.Ranges;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link PenalisedModel}, as a file has it. */
record StoredPredictor(
        String family,
        List<List<Double>> inputRanges,
        StoredSums indices,
        List<List<Double>> indexRanges,
        List<List<Double>> centres,
        List<Double> radii,
        List<List<Double>> coefficients,
        @Nullable StoredSums remainder,
        List<List<Double>> etaRanges) {
    record StoredSums(List<List<Double>> axes, List<Double> shifts, List<Curve> curves) {

        Sums toSums(int count, int inputs) {
            if (curves.stream().anyMatch(curve -> curve.input() >= inputs)) {
                throw new IllegalArgumentException("a curve belongs to no input");
            }
            return new Sums(
                    NestedLists.matrix(axes, count, inputs),
                    NestedLists.matrix(List.of(shifts), 1, count).transpose(),
                    curves.stream()
                            .map(curve -> new Bend(
                                    curve.input(),
                                    Matrix.ofRows(Doubles.toArray(curve.knots())),
                                    NestedLists.matrix(
                                            curve.values(), count, curve.knots().size())))
                            .toList());
        }
    }

    record Curve(int input, List<Double> knots, List<List<Double>> values) {}

    PenalisedModel toPredictor(int inputs, int classes) {
        ExponentialFamily kind = ExponentialFamily.valueOf(family.toUpperCase(Locale.ROOT));
        int rank = radii.size();
        int outputs = kind == ExponentialFamily.MULTINOMIAL ? classes : 1;
        return new PenalisedModel(
                kind,
                classes > 0,
                new Ranges(NestedLists.matrix(inputRanges, inputs, 2)),
                indices.toSums(rank, inputs),
                new Ranges(NestedLists.matrix(indexRanges, rank, 2)),
                new Surface(
                        NestedLists.matrix(centres, centres.size(), rank),
                        Matrix.ofRows(Doubles.toArray(radii)),
                        NestedLists.matrix(coefficients, outputs, 1 + rank + centres.size())),
                Optional.ofNullable(remainder).map(sums -> sums.toSums(outputs, inputs)),
                new Ranges(NestedLists.matrix(etaRanges, outputs, 2)));
    }
}
