package io.zonal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.data.RowTags;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ScoresTest {
    @Test
    void ofNumbers() {
        Scores scores = Scores.of(
                ExponentialFamily.GAUSSIAN,
                new double[] {0, 2, 4, 6},
                new double[][] {{1}, {2}, {4}, {3}},
                RowTags.none());
        assertThat(scores.r2().orElseThrow()).isCloseTo(1 - 10 / 20.0, within(1e-12));
        assertThat(scores.rmse().orElseThrow()).isCloseTo(Math.sqrt(10 / 4.0), within(1e-12));
        assertThat(scores.auc()).isEmpty();
    }

    /** At the common rate of 1, the counts 0 and 4 have the means 1 and 3. */
    @Test
    void theConstantOfCountsKnowsTheirExposure() {
        RowTags exposures = RowTags.none().with(RowTags.Kind.EXPOSURE, new double[] {1, 3});
        Scores scores =
                Scores.of(ExponentialFamily.POISSON, new double[] {0, 4}, new double[][] {{0.5}, {4}}, exposures);

        assertThat(scores.devianceExplained().orElseThrow())
                .isCloseTo(1 - 0.5 / (4 * Math.log(4 / 3.0)), within(1e-12));
    }

    /** Of the six pairs of unlike rows, four are in order and one is tied. */
    @Test
    void ofClassesWithATie() {
        double[][] chances = DoubleStream.of(0.1, 0.4, 0.7, 0.4, 0.9)
                .mapToObj(p -> new double[] {1 - p, p})
                .toArray(double[][]::new);
        Scores scores = Scores.of(ExponentialFamily.BINOMIAL, new double[] {0, 0, 0, 1, 1}, chances, RowTags.none());
        assertThat(scores.auc().orElseThrow()).isCloseTo(4.5 / 6, within(1e-12));
        assertThat(scores.accuracy()).hasValue(0.6);
        assertThat(scores.logLoss().orElseThrow()).isCloseTo(-Math.log(0.9 * 0.6 * 0.3 * 0.4 * 0.9) / 5, within(1e-12));
    }
}
