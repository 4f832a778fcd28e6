package io.zonal.model.heldout;

import io.zonal.api.Matrix;
import io.zonal.api.data.Subsample;
import io.zonal.model.Predictor;
import io.zonal.toolkit.RowGroups;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** The errors of some predictions, beside what they are measured against: the label's squares, or the rows. */
record Quality(double errors, double rows, double mean, double squares, boolean ofClasses) {
    static Quality of(Predictor predictor, Subsample testing) {
        Matrix indices = testing.indices(predictor.axes());
        double[] labels = testing.labels().column(0);
        boolean ofClasses = predictor.link().hasClasses();
        RowGroups rows = RowGroups.of(testing.tags(), labels.length);
        double errors = rows.mean(IntStream.range(0, labels.length)
                .mapToDouble(i -> predictor.link().best(indices.row(i)) - labels[i])
                .map(error -> ofClasses ? Math.abs(Math.signum(error)) : error * error)
                .toArray());
        double weight = rows.totalWeight();
        return new Quality(weight * errors, weight, rows.mean(labels), weight * rows.variance(labels), ofClasses);
    }

    /** Pools different rows. */
    Quality and(Quality other) {
        double all = rows + other.rows;
        double gap = other.mean - mean;
        return new Quality(
                errors + other.errors,
                all,
                mean + gap * other.rows / all,
                squares + other.squares + gap * gap * rows * other.rows / all,
                ofClasses);
    }

    /** Returns the accuracy, or R squared if the labels vary. */
    OptionalDouble value() {
        double against = ofClasses ? rows : squares;
        return against > 0 ? OptionalDouble.of(1 - errors / against) : OptionalDouble.empty();
    }
}
