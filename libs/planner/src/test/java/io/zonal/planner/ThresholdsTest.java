package io.zonal.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.testkit.Planted;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThresholdsTest {
    /** Mondelli and Montanari: half a row for each predictor, for message passing and for the best spectral method. */
    @Test
    void phaseRetrievalBeatsChanceFromOneHalf() {
        Analysis phase = Laws.gaussian(Laws.exactly(Math::abs));

        assertThat(phase.stateEvolution().orElseThrow().weakRecovery()).isCloseTo(0.5, within(0.005));
        assertThat(phase.singleIndexLimits().orElseThrow().spectral().get(0, 1)).isCloseTo(0.5, within(0.005));
    }

    /** Troiani and others. */
    @Test
    void aParityOfTwoBeatsChanceFromAQuarterOfPiSquared() {
        Analysis parity = Laws.gaussian(Planted.link(2, g -> Math.signum(g[0] * g[1])));

        assertThat(parity.stateEvolution().orElseThrow().weakRecovery()).isCloseTo(Math.PI * Math.PI / 4, within(0.03));
    }

    /** A logistic law of scale {@code s} holds the information {@code 1 / (3 s^2)} on its location. */
    @ParameterizedTest
    @ValueSource(doubles = {0.2, 1})
    void theFisherInformationIsThatOfTheNoise(double scale) {
        assertThat(Laws.gaussian(Laws.noisyLine(scale))
                        .singleIndexLimits()
                        .orElseThrow()
                        .information()
                        .orElseThrow())
                .isCloseTo(1 / (3 * scale * scale), withinPercentage(2));
    }

    @Test
    void withoutNoiseItIsInfinite() {
        assertThat(Laws.gaussian(Laws.exactly(g -> g))
                        .singleIndexLimits()
                        .orElseThrow()
                        .information())
                .isEmpty();
    }
}
