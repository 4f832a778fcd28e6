package io.zonal.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Matrix;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScorecardTest {
    /** The first index is 2 x, and the second is bent. */
    private final Scorecard number = new Scorecard(
            0,
            Matrix.ofRows(new double[] {0, 1, 3}),
            Matrix.ofRows(new double[] {0, 0}, new double[] {2, 4}, new double[] {6, 2}, new double[] {7, 8}),
            Matrix.ofRows(new double[] {2, 0.5}),
            List.of(false, true));

    @Test
    void aCurveJoinsItsKnots() {
        assertThat(number.at(0.25)).containsExactly(0.5, 1);
        assertThat(number.at(2)).containsExactly(4, 3);
        assertThat(number.at(3)).containsExactly(6, 2);
    }

    @Test
    void aStraightCurveGoesOnAndABentOneLevelsOff() {
        assertThat(number.at(100)).containsExactly(200, 2);
        assertThat(number.at(-5)).containsExactly(-10, 0);
    }

    @Test
    void aGapHasPointsOfItsOwn() {
        assertThat(number.at(Double.NaN)).containsExactly(7, 8);
    }
}
