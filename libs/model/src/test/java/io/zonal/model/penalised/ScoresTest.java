package io.zonal.model.penalised;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.data.RowTags;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ScoresTest {
    @Test
    void ofNumbers() {
        Scores scores = Scores.of(new double[] {0, 2, 4, 6}, new double[][] {{1}, {2}, {4}, {3}}, RowTags.none());
        assertThat(scores.r2().orElseThrow()).isCloseTo(1 - 10 / 20.0, within(1e-12));
        assertThat(scores.rmse().orElseThrow()).isCloseTo(Math.sqrt(10 / 4.0), within(1e-12));
        assertThat(scores.auc()).isEmpty();
    }

    /** Of the six pairs of unlike rows, four are in order and one is tied. */
    @Test
    void ofClassesWithATie() {
        double[][] chances = DoubleStream.of(0.1, 0.4, 0.7, 0.4, 0.9)
                .mapToObj(p -> new double[] {1 - p, p})
                .toArray(double[][]::new);
        Scores scores = Scores.of(new double[] {0, 0, 0, 1, 1}, chances, RowTags.none());
        assertThat(scores.auc().orElseThrow()).isCloseTo(4.5 / 6, within(1e-12));
        assertThat(scores.accuracy()).hasValue(0.6);
        assertThat(scores.logLoss().orElseThrow()).isCloseTo(-Math.log(0.9 * 0.6 * 0.3 * 0.4 * 0.9) / 5, within(1e-12));
    }
}
