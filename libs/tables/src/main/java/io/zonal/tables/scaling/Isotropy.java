package io.zonal.tables.scaling;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Spread;
import java.util.stream.IntStream;

/**
 * Tests the mean against 0, and the covariance against a multiple of the identity. Under any spherical law both
 * statistics are about chi-squared; the second is scaled by the fourth moment, but by at most 1.5 times that of a
 * Gaussian, or one far cell would excuse any covariance.
 */
final class Isotropy {
    /** Isotropic rows are whitened by mistake about once in a thousand fits, which does little harm. */
    private static final double NORMAL_QUANTILE = 3.3;

    /** Rows whose variance is more powers of ten from 1 must be scaled, or their products would not fit in floats. */
    private static final double MOST_DIGITS = 12;

    private Isotropy() {}

    static boolean isPlausible(Spread spread, long rows) {
        Matrix covariance = spread.covariance();
        int d = covariance.rows();
        double variance = covariance.trace() / d;
        double offset = rows * Vectors.dot(spread.mean(), spread.mean()) / variance;
        double squares = IntStream.range(0, d)
                        .mapToObj(covariance::row)
                        .mapToDouble(row -> Vectors.dot(row, row))
                        .sum()
                - d * variance * variance;
        double kurtosis = Math.min(spread.fourthMoment() / (d * (d + 2.0)), 1.5 * variance * variance);
        double shape = rows * squares / (2 * kurtosis);
        return d > 1
                && Math.abs(Math.log10(variance)) < MOST_DIGITS
                && offset < chiSquaredLimit(d)
                && shape < chiSquaredLimit(d * (d + 1.0) / 2 - 1);
    }

    /** The Wilson-Hilferty approximation. */
    private static double chiSquaredLimit(double freedom) {
        double variance = 2 / (9 * freedom);
        return freedom * Math.pow(1 - variance + NORMAL_QUANTILE * Math.sqrt(variance), 3);
    }
}
