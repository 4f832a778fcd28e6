package io.zonal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

class CalibrationTest {
    private static final Ranges WIDE = new Ranges(Matrix.ofRows(new double[] {-100, 100}));

    private static Calibration of(IntToDoubleFunction score, Ranges limits) {
        return new Calibration(Matrix.of(1, 39, (i, k) -> score.applyAsDouble(k)), limits);
    }

    /** A 40th error is below the second of 39 with a chance of 2 in 40. */
    @Test
    void anIntervalEndsAtTheOrderStatisticsThatItsLevelCallsFor() {
        assertThat(of(k -> k - 10, WIDE).interval(5, 1, 0.9)).containsExactly(-4, 32);
        assertThat(of(k -> k - 10, WIDE).interval(5, 1, 0.91)).containsExactly(-5, 33);
        assertThat(of(k -> k - 10, new Ranges(Matrix.ofRows(new double[] {0, 20})))
                        .interval(5, 1, 0.9))
                .containsExactly(0, 20);
        assertThatThrownBy(() -> of(k -> k, WIDE).requireRowsFor(0.96, false)).hasMessageContainingAll("39", "0.95");
    }

    @Test
    void aClassIsPlausibleIfTrueOnesWereGivenAsLittle() {
        Calibration calibration = of(k -> (k + 1) / 40.0, WIDE);
        assertThat(calibration.plausible(new double[] {0.1, 0.85, 0.05}, 0, 0.9))
                .containsExactly(1, 0);
        assertThat(calibration.plausible(new double[] {0.3, 0.3, 0.4}, 0, 0.1)).containsExactly(2);
    }

    /** A variance of 24 / pi halves the log odds, from 81 to 1 down to 9 to 1. */
    @Test
    void doubtMakesAnUnlikelyClassLikelier() {
        assertThat(Calibration.chances(new double[] {1 / 82.0, 81 / 82.0}, 24 / Math.PI))
                .containsExactly(new double[] {0.1, 81 / 82.0}, within(1e-12));
    }
}
