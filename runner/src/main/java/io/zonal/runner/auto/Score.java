package io.zonal.runner.auto;

import io.zonal.api.Vectors;
import java.util.Arrays;

/** How much better some directions predict held-out rows than none. */
public final class Score {
    /** For each row, the share of the variance of the label's functions that is explained. */
    private final double[] gains;

    Score(double[] gains) {
        this.gains = gains;
    }

    double gain() {
        return Arrays.stream(gains).average().orElseThrow();
    }

    /** Returns the gain in standard errors. */
    public double standardErrors() {
        double mean = gain();
        double squares =
                Arrays.stream(gains).map(gain -> (gain - mean) * (gain - mean)).sum();
        return mean == 0 ? 0 : mean * gains.length / Math.sqrt(squares);
    }

    /** Returns the lead over another score, row by row. */
    Score over(Score other) {
        double[] lead = gains.clone();
        Vectors.addScaled(lead, -1, other.gains);
        return new Score(lead);
    }
}
