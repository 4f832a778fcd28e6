package io.zonal.model.format;

import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.model.Calibration;
import io.zonal.model.Forecaster;
import io.zonal.model.NoiseScale;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Ranges;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@link Calibration}, as a file has it. */
record StoredCalibration(List<Double> scores, @Nullable Scale scale, List<Double> limits) {

    record Scale(StoredPredictor.StoredSums logarithm, List<Double> range) {}

    static StoredCalibration of(Calibration calibration) {
        return new StoredCalibration(
                Doubles.asList(calibration.scores().row(0)),
                calibration
                        .scale()
                        .map(noise -> new Scale(StoredPredictor.StoredSums.of(noise.logarithm()), ends(noise.range())))
                        .orElse(null),
                ends(calibration.limits()));
    }

    private static List<Double> ends(Ranges range) {
        return Doubles.asList(range.ends().row(0));
    }

    private static Ranges range(List<Double> ends) {
        return new Ranges(NestedLists.matrix(List.of(ends), 1, 2));
    }

    Calibration toCalibration(Forecaster predictor) {
        if (!(predictor instanceof PenalisedModel model)) {
            throw new IllegalArgumentException("its calibration has no predictor");
        }
        return new Calibration(
                model,
                Matrix.ofRows(Doubles.toArray(scores)),
                Optional.ofNullable(scale)
                        .map(noise -> new NoiseScale(
                                noise.logarithm().toSums(1, NoiseScale.width(model)), range(noise.range()))),
                range(limits));
    }
}
