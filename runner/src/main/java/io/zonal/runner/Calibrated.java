package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.model.Forecaster;
import io.zonal.training.Calibrator;
import io.zonal.validation.TestedModel;
import java.util.Optional;

/** The model of one target, with its errors on held-out rows if it is to give intervals. */
record Calibrated(TestedModel tested, Optional<Calibrator.Result> errors) {
    static Calibrated of(TestedModel tested, ModelStep step, FitOptions options, Core core) {
        return new Calibrated(
                tested,
                tested.held()
                        .filter(any -> options.wantsModel())
                        .map(held -> new Calibrator(tested, held)
                                .calibrate(
                                        step.rows.folds(),
                                        step.variablesBeside(tested.model().indices()),
                                        step::horizon,
                                        options.seed(),
                                        core)));
    }

    Forecaster predictor() {
        return new Forecaster.OfIndices(tested.model(), errors.map(Calibrator.Result::scale));
    }
}
