package io.zonal.model.penalised;

import io.zonal.model.Sums;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Leaves out the curves that a fit hardly uses, so that its answer stays short. */
final class Straightening {
    /** A curve must move the fit by this many variances of the noise, summed over the rows: what two coefficients of noise do. */
    private static final double LEAST_EFFECT = 2;

    private Straightening() {}

    /** Takes the weighted sum of squares that each bend of some sums adds to {@code eta}. The strongest is always kept. */
    static Sums of(Sums sums, double[] squares, double dispersion) {
        double least =
                Math.min(LEAST_EFFECT * dispersion, Arrays.stream(squares).max().orElse(0));
        return new Sums(
                sums.axes(),
                sums.shifts(),
                IntStream.range(0, squares.length)
                        .filter(c -> squares[c] >= least)
                        .mapToObj(sums.bends()::get)
                        .toList());
    }

    /** Returns {@code sum_i weights[i] values[i]^2}. */
    static double squares(double[] values, double[] weights) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> weights[i] * values[i] * values[i])
                .sum();
    }
}
