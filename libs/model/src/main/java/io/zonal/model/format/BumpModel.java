package io.zonal.model.format;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.ExponentialFamily;
import java.util.Arrays;

/** The predictor of format 1: a smooth link of the indices {@code axes inputs + shifts}. */
record BumpModel(Matrix axes, Matrix shifts, SmoothLink link) implements OlderForecaster.Predictor {
    @Override
    public ExponentialFamily family() {
        return link.hasClasses() ? ExponentialFamily.MULTINOMIAL : ExponentialFamily.GAUSSIAN;
    }

    @Override
    public double[] at(double[] inputs) {
        double[] indices = axes.times(inputs);
        Vectors.addScaled(indices, 1, shifts.row(0));
        return link.at(indices);
    }

    @Override
    public boolean reads(int input) {
        return Arrays.stream(axes.column(input)).anyMatch(loading -> loading != 0);
    }
}
