package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.primitives.Doubles;
import io.zonal.api.data.RawBlock;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Directions that show only once others are known: how they are planned, and found. */
@Tag("slow")
class LeapsTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final String TWO_THEN_THREE = "formula:y=sign(g1*g2)+0.6*sign(g1*g3*g4*g5),noise=0.1";
    private static final String ONE_THEN_THREE = "formula:y=g1+sign(g2*g3*g4)";

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static double overlap(Simulation rows, FitOptions options) {
        return ZONAL.overlap(
                rows.directions(), ZONAL.fit(rows, options.withModel(false)).directions());
    }

    @Test
    void thePlanTakesTheLeapsAndItsEstimatorFollowsThem() {
        Plan plan = ZONAL.plan(ONE_THEN_THREE, "gaussian", 16, 0);
        Plan.Recommendation advice = plan.fewestSamples().orElseThrow();
        assertThat(advice.leaps().stream().map(leap -> List.of(leap.degree(), leap.directions())))
                .containsExactly(List.of(1, 1), List.of(3, 3));
        // Given g1, the label is the parity, each of whose directions has a third of (2 / pi)^3 E[r^6] / E[r^3]^2.
        // In 15 dimensions that ratio is 1.305, and there are 665 harmonics.
        assertThat(advice.leaps().get(1).sampleBound())
                .isCloseTo(Math.sqrt(665) * 3 / (1.305 * Math.pow(2 / Math.PI, 3)), withinPercentage(10));
        assertThat(overlap(
                        ZONAL.simulate(ONE_THEN_THREE, "gaussian", 16, 5000, 1),
                        FitOptions.defaults().withEstimator(advice.estimator()).withRank(4)))
                .isGreaterThan(0.97);
        MessagePassingLimits limits = plan.messagePassing().orElseThrow();
        assertThat(limits.directions()).isEqualTo(1);
        assertThat(Doubles.max(limits.curve().column(0))).isLessThanOrEqualTo(0.25);
    }

    @ParameterizedTest
    @ValueSource(strings = {"partial-trace:degree=3", "unfolding:degrees=2/3"})
    void conditioningFindsAParityBehindAProduct(String estimator) {
        assertThat(overlap(
                        ZONAL.simulate(TWO_THEN_THREE, "gaussian", 14, 8000, 1),
                        FitOptions.defaults().withEstimator(estimator).withRank(5)))
                .isGreaterThan(0.97);
    }

    @Test
    void autoKeepsWhatItsLeapFound() {
        Simulation rows = ZONAL.simulate(TWO_THEN_THREE, "gaussian", 12, 8000, 1);
        Fit fit = ZONAL.fit(rows);
        assertThat(fit.rank()).isEqualTo(5);
        assertThat(ZONAL.overlap(rows.directions(), fit.directions())).isGreaterThan(0.97);
        assertThat(fit.warnings()).noneMatch(warning -> warning.contains("harmonic energy"));
    }

    @Test
    void autoSaysSoIfEnergyIsLeft() {
        Fit fit = ZONAL.fit(
                ZONAL.simulate(TWO_THEN_THREE, "gaussian", 12, 3000, 1),
                FitOptions.defaults().withEstimator("auto:max-rank=2"));
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("harmonic energy at degree 3"));
    }

    @Test
    void stepsThatDoNotAddUpToTheRankAreRefused() {
        Simulation rows = ZONAL.simulate(TWO_THEN_THREE, "gaussian", 12, 300, 1);
        assertThatThrownBy(() -> overlap(
                        rows,
                        FitOptions.defaults()
                                .withEstimator("unfolding:degrees=2/3,directions=2/3")
                                .withRank(4)))
                .hasMessageContaining("find 5 directions, not 4");
        assertThatThrownBy(() -> overlap(rows, FitOptions.defaults().withEstimator("unfolding:degrees=2/x")))
                .hasMessageContaining("joined by /");
    }

    @Test
    void aBooleanXorLiesAlongTheCoordinates() {
        Simulation rows = ZONAL.simulate("sparse:link=product,directions=coordinates", "boolean", 10, 200, 1);
        RawBlock block = rows.blocksInOrder().next();
        int[] columns = Arrays.stream(rows.directions().toArray())
                .mapToInt(direction -> Doubles.indexOf(direction, 1))
                .toArray();
        assertThat(block.labels())
                .containsExactly(IntStream.range(0, 200)
                        .mapToDouble(i -> block.column(columns[0])[i] * block.column(columns[1])[i])
                        .toArray());
    }
}
