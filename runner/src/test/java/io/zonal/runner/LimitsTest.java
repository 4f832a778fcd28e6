package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Doubles;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The planner's limits for one index, against closed forms and published figures; and defaults that follow from such limits. */
@Tag("slow")
class LimitsTest {
    private static final Zonal ZONAL = Zonal.create();

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    /** Luo, Alghamdi and Lu give the overlaps. Barbier and others give 1 and 1.128 for exact recovery, by any method and by message passing. */
    @Test
    void phaseRetrievalHasItsPublishedThresholds() {
        Plan plan = ZONAL.plan("phase-retrieval", "gaussian", 1000, 0);
        RecoveryCurve best = plan.informationTheoretic().orElseThrow();
        assertThat(DoubleStream.of(2, 3, 5)
                        .map(plan.spectral().orElseThrow()::squaredOverlap)
                        .toArray())
                .containsExactly(new double[] {0.639, 0.845, 0.957}, within(0.006));
        assertThat(best.weakRecovery()).isCloseTo(0.5, within(0.01));
        assertThat(Doubles.max(best.curve().column(1))).isBetween(1.0, 1.12);
        assertThat(plan.errorBound()).isEmpty();
    }

    /** The gain is 1 / (1 - q + sigma^2), and the information 1 / sigma^2. */
    @Test
    void aNoisyLineHasItsClosedForms() {
        Plan plan = ZONAL.plan("linear:noise=0.5", "gaussian", 101, 0);
        double[] middle = plan.informationTheoretic().orElseThrow().curve().row(12);
        assertThat(middle).containsExactly(new double[] {0.5, 0.75}, within(0.015));
        assertThat(plan.errorBound().orElseThrow()).isCloseTo(25, within(0.1));
    }

    @Test
    void aHardLinkIsWithinReachOnlyOfSlowMethodsAndAJumpHasNoErrorBound() {
        Plan plan = ZONAL.plan("sign-pattern:k=3", "gaussian", 64, 0);
        assertThat(plan.informationTheoretic().orElseThrow().weakRecovery()).isBetween(1.0, 5.0);
        assertThat(plan.spectral()).isEmpty();
        assertThat(ZONAL.plan("sign:flip=0.1", "gaussian", 64, 0).errorBound()).isEmpty();
        // It takes more than d^1.5 rows and under d^2, so p is 4, and 64^(2 / 8) is 2.8.
        assertThat(plan.highestLowDegree()).isEqualTo(2);
        assertThat(plan.undetectableSamples(3)).isNaN();
    }

    /** A sign is flat at a short step, and no step takes it much past 0.9. */
    @ParameterizedTest
    @CsvSource({"sin(3*g1)*cos(3*g2)+tanh(g1*g3), 0.98", "sign(g1), 0.9"})
    void theStepOfTheQueriesSuitsALittleNoise(String formula, double overlap) {
        Simulation rows = ZONAL.simulate("formula:y=" + formula + ",noise=0.001", "gaussian", 30, 8000, 1);
        Fit fit = ZONAL.fit(
                rows,
                FitOptions.defaults()
                        .withEstimator("query-gradient")
                        .withRank(rows.directions().rows())
                        .withModel(false));
        assertThat(ZONAL.overlap(rows.directions(), fit.directions())).isGreaterThan(overlap);
    }

    @Test
    void theSameStepSuitsAFunctionOfFewPredictors() {
        Simulation rows = ZONAL.simulate("sparse:link=(cosine:noise=0.1),nonzero=2", "gaussian", 60, 8000, 1);
        Fit fit = ZONAL.fit(
                rows, FitOptions.defaults().withEstimator("query-gradient").withModel(false));
        assertThat(ZONAL.overlap(rows.directions(), fit.directions())).isGreaterThan(0.97);
    }

    @Test
    void enumerationFindsAWeakDirection() {
        Simulation rows = ZONAL.simulate("formula:y=3*abs(g1)+0.5*relu(g2)", "gaussian", 15, 8000, 1);
        Fit fit = ZONAL.fit(
                rows,
                FitOptions.defaults()
                        .withEstimator("relu-enumeration")
                        .withRank(2)
                        .withModel(false));
        assertThat(ZONAL.overlap(rows.directions(), fit.directions())).isGreaterThan(0.97);
    }

    @Test
    void aSweepRecordsEachCosineAndEachRefusal() {
        List<SweepRun> runs = ZONAL.sweep(SweepOptions.of(
                        List.of("save", "relu-enumeration:slopes=101,pieces=4"), List.of("parity:k=3"), List.of(6))
                .withSamples(List.of("50d"))
                .withSeeds(2, 5));
        assertThat(runs.stream().map(run -> List.of(run.samples(), run.seed())))
                .containsExactly(List.of(300L, 5L), List.of(300L, 6L), List.of(300L, 5L), List.of(300L, 6L));
        assertThat(runs.get(0).cosines())
                .hasSize(3)
                .isSortedAccordingTo(Comparator.reverseOrder())
                .endsWith(runs.get(0).overlap());
        assertThat(runs.get(2).fault().orElseThrow()).contains("networks");
    }
}
