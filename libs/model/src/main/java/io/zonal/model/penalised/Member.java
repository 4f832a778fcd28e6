package io.zonal.model.penalised;

import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.data.RowTags;
import io.zonal.model.Family;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Ranges;
import io.zonal.model.Sums;
import io.zonal.model.Surface;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/** One member of a model, in the user's units, with its training rows and the range of its indices on them. */
record Member(Family family, Sums indices, Surface link, RowSet rows, Ranges indexRanges) {
    /** A principal axis with less of the variance is rounding. */
    private static final double NEGLIGIBLE = 1e-9;

    static Member of(Shape shape, Training training) {
        Response response = training.response();
        double[][] indices = training.rows().evaluate(shape.indices().count(), shape.indices()::at);
        double bias = response.family.hasDispersion()
                ? response.bias(new RowSet(indices, training.rows().y, RowTags.none()).evaluate(1, shape.link()::at))
                : 0;
        double[] shifts = new double[response.outputs];
        Arrays.fill(shifts, response.offset + response.scale * bias);
        return new Member(
                response.family,
                shape.indices(),
                shape.link().rescaled(response.scale, shifts),
                training.rows(),
                Ranges.of(indices));
    }

    /** Writes sums, one for each output, as a straight link of at most so many of their principal axes. */
    static Shape principal(Sums sums, int highestRank, Training training) {
        int outputs = sums.count();
        // Adding the same to the sum of each class changes no chance.
        Sums centred = outputs == 1
                ? sums
                : sums.combined(Matrix.of(outputs, outputs, (c, k) -> (c == k ? 1 : 0) - 1.0 / outputs));
        double[][] values = training.rows().evaluate(outputs, centred::at);
        double[] means = Arrays.stream(values).mapToDouble(Stats::meanOf).toArray();
        Eigenpairs axes = training.core()
                .algebra()
                .eigen(Matrix.of(
                        outputs,
                        outputs,
                        (c, k) -> Vectors.dot(values[c], values[k]) / values[c].length - means[c] * means[k]));
        double[] variances = axes.values();
        int rank = (int) Math.max(
                1,
                Arrays.stream(variances)
                        .limit(highestRank)
                        .filter(variance -> variance > NEGLIGIBLE * variances[0])
                        .count());
        IntToDoubleFunction size = a -> variances[a] > 0 ? Math.sqrt(variances[a]) : 1;
        return new Shape(
                centred.shifted(Vectors.scaled(-1, means))
                        .combined(Matrix.of(
                                rank, outputs, (a, c) -> axes.vectors().get(a, c) / size.applyAsDouble(a))),
                Surface.flat(Matrix.of(
                        outputs,
                        1 + rank,
                        (c, k) -> k == 0 ? means[c] : axes.vectors().get(k - 1, c) * size.applyAsDouble(k - 1))));
    }

    /** Returns its {@code eta} as sums, if its link is straight. */
    Sums asSums() {
        Matrix coefficients = link.coefficients();
        return indices.combined(coefficients.block(0, coefficients.rows(), 1, indices.count()))
                .shifted(coefficients.column(0));
    }

    PenalisedModel model(boolean hasClasses, Reach reach, Optional<Sums> remainder, Ranges etaRanges) {
        return new PenalisedModel(
                family,
                hasClasses,
                rows.ranges(reach),
                indices,
                indexRanges.widened(reach.margin),
                link,
                remainder,
                etaRanges);
    }
}
