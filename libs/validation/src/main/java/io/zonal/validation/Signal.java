package io.zonal.validation;

import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.validation.directions.Score;
import java.util.Arrays;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The test of whether held-out predictions show any signal. */
public final class Signal {
    /** The usual chance of reporting a direction where there is none. */
    public static final double LEVEL = 0.01;

    /** The share of the chance of a false alarm that is spent on one look at the held-out rows. A fit takes many. */
    private static final double SHARE_OF_LEVEL = 0.05;

    private Signal() {}

    /**
     * Returns the evidence, in standard errors. The model of each fold has seen the others, so a chance relation between two
     * folds counts in both, which can double the variance. That cannot happen to forward folds.
     *
     * @param forecasts for each output, its held-out mean at each row
     * @param outcomes what those should have been
     */
    public static double evidence(double[][] forecasts, double[][] outcomes, RowGroups groups, boolean areForward) {
        double[][] expected = new double[outcomes.length][];
        double[][] observed = new double[outcomes.length][];
        for (int c = 0; c < outcomes.length; c++) {
            double mean = groups.mean(outcomes[c]);
            expected[c] = Arrays.stream(forecasts[c]).map(value -> value - mean).toArray();
            observed[c] = Arrays.stream(outcomes[c]).map(value -> value - mean).toArray();
        }
        double spread = Arrays.stream(outcomes).mapToDouble(groups::variance).sum();
        return Score.of(expected, observed, spread + Double.MIN_NORMAL, groups).evidence()
                / (areForward ? 1 : Math.sqrt(2));
    }

    /** Returns whether some evidence is clear, given the chance of a false alarm that a whole fit may have. */
    public static boolean isClear(double evidence, double level) {
        return evidence > Math.sqrt(2) * InverseErfc.value(2 * SHARE_OF_LEVEL * level);
    }
}
