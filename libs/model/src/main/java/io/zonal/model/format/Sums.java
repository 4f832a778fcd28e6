package io.zonal.model.format;

import io.zonal.api.Matrix;
import java.util.Arrays;
import java.util.List;

/**
 * Some sums over the inputs: {@code shifts + axes x}, and the bends of those inputs that have a curve.
 *
 * @param shifts one column
 */
record Sums(Matrix axes, Matrix shifts, List<Bend> bends) {

    /** Returns the number of sums. */
    int count() {
        return axes.rows();
    }

    /** Returns their values. */
    double[] at(double[] inputs) {
        double[] sums = axes.times(inputs);
        for (int a = 0; a < sums.length; a++) {
            sums[a] += shifts.get(a, 0);
        }
        for (Bend bend : bends) {
            bend.addTo(sums, inputs[bend.input()]);
        }
        return sums;
    }

    /** Returns whether an input moves any of them. */
    public boolean reads(int input) {
        return Arrays.stream(axes.column(input)).anyMatch(loading -> loading != 0)
                || bends.stream().anyMatch(bend -> bend.input() == input);
    }
}
