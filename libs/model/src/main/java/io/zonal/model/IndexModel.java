package io.zonal.model;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import java.util.Arrays;

/** A smooth link of the indices {@code axes inputs + shifts}. */
public record IndexModel(Matrix axes, Matrix shifts, SmoothLink link) {
    /** Takes a predictor of samples back to the inputs that a map made them from. */
    public static IndexModel of(Predictor predictor, AffineMap map, int width) {
        double[][] axes =
                Arrays.stream(predictor.axes().toArray()).map(map::toRawUnits).toArray(double[][]::new);
        return new IndexModel(
                Matrix.of(axes.length, width, (a, j) -> axes[a][j]),
                Matrix.of(
                        1,
                        axes.length,
                        (i, a) -> -map.columns().stream()
                                .mapToDouble(column -> axes[a][column.source()] * column.centre())
                                .sum()),
                predictor.link());
    }

    /** Returns the mean alone, or the probability of each class. */
    public double[] at(double[] inputs) {
        double[] indices = axes.times(inputs);
        Vectors.addScaled(indices, 1, shifts.row(0));
        return link.at(indices);
    }

    /** Returns whether an input moves it. */
    public boolean reads(int input) {
        return Arrays.stream(axes.column(input)).anyMatch(loading -> loading != 0);
    }
}
