package io.zonal.toolkit.scatter;

import io.zonal.api.core.Moments;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Samples;
import java.io.Serializable;

/** The mean and standard deviation of the length of the rows. */
public record Radius(double mean, double deviation) implements Serializable {
    /** A radius that varies less than this, relative to its mean, is constant up to the rounding of a text file. */
    private static final double CONSTANT = 1e-3;
    /** A few far rows must not dominate a moment. */
    private static final double CLIP = 3;

    /** Measures it, in two passes. */
    public static Radius of(Samples samples, Moments moments) {
        Spread spread = moments.ofLabels(samples.withLabels(1, (y, radius, result) -> result[0] = radius));
        return new Radius(spread.mean()[0], Math.sqrt(spread.covariance().get(0, 0)));
    }

    /** Returns whether the rows differ in length. */
    public boolean varies() {
        return deviation > CONSTANT * mean;
    }

    /** Returns the mean square. */
    public double meanSquare() {
        return mean * mean + deviation * deviation;
    }

    /** Returns a length in deviations from the mean, clipped; 0 if lengths do not vary. */
    public double standardised(double length) {
        return varies() ? Math.max(-CLIP, Math.min(CLIP, (length - mean) / deviation)) : 0;
    }
}
