package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.api.Matrix;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Oracle;
import io.zonal.tables.Whitening;
import io.zonal.testkit.Planted;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class SurveyMethodsTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions BARE =
            FitOptions.defaults().withModel(false).withSpectrum(0);

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/three-links.csv", delimiter = '|', numLinesToSkip = 1)
    void eachRecoversThreeLinks(String estimator, String link, String inputs, int d, int m, boolean known) {
        Simulation rows = ZONAL.simulate(link, inputs, d, m, 1);
        FitOptions options =
                BARE.withEstimator(estimator).withRank(rows.directions().rows());
        assertThat(ZONAL.overlap(
                        rows.directions(),
                        ZONAL.fit(rows, known ? options.withLink(link) : options)
                                .directions()))
                .isGreaterThan(0.95);
    }

    /** Mondelli and Montanari; Maillard and others; Troiani and others. */
    @Test
    void stateEvolutionGivesThePublishedThresholds() {
        MessagePassingLimits phase = ZONAL.plan("phase-retrieval", "gaussian", 100, 0)
                .messagePassing()
                .orElseThrow();
        assertThat(phase.weakRecovery()).isCloseTo(0.5, withinPercentage(2));
        assertThat(phase.curve().get(phase.curve().rows() - 1, 1)).isCloseTo(1.128, withinPercentage(2));
        assertThat(weakRecovery("product")).isCloseTo(0.59375, withinPercentage(2));
        assertThat(weakRecovery("parity:k=2")).isCloseTo(Math.PI * Math.PI / 4, withinPercentage(2));
    }

    private static double weakRecovery(String link) {
        return ZONAL.plan(link, "gaussian", 100, 0)
                .messagePassing()
                .orElseThrow()
                .weakRecovery();
    }

    @Test
    void theFlowFindsAStaircaseStepByStep() {
        Matrix trace = ZONAL.fit(
                        ZONAL.simulate("staircase", "gaussian", 20, 3000, 1),
                        BARE.withEstimator("two-timescale").withRank(3))
                .trace();
        assertThat(IntStream.range(0, 3)
                        .mapToObj(a -> Arrays.stream(trace.column(a))
                                .takeWhile(cosine -> cosine < 0.9)
                                .count())
                        .toList())
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void aCallersFunctionIsQueriedWithinItsBudget() {
        Planted planted = Planted.draw(Planted.link(2, g -> Math.sin(g[0]) * g[1]), 20, 30, 1);
        Oracle oracle = planted.oracle();
        AtomicInteger calls = new AtomicInteger();
        Table table = Table.of(planted.x(), planted.y());
        FitOptions options = BARE.withEstimator("query-gradient").withRank(2);
        Fit fit = ZONAL.fit(
                table,
                x -> {
                    calls.incrementAndGet();
                    return oracle.query(x);
                },
                400,
                options);
        assertThat(ZONAL.overlap(fit.directions(), planted.truth().basis())).isGreaterThan(0.9999);
        assertThat(calls).hasValueBetween(1, 400);
        assertThatThrownBy(() -> ZONAL.fit(table, options)).hasMessageContaining("needs a function to query");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"score", "gradient-iteration", "two-timescale", "filtered-pca", "hermite-penalty", "network"})
    void theUnitOfThePredictorsDoesNotMatter(String estimator) {
        Planted planted = Planted.draw(Planted.link(1, g -> g[0] + g[0] * g[0]), 4, 600, 1);
        Table huge = Table.of(Matrix.ofRows(planted.x()).times(1e30).toArray(), planted.y());
        assertThat(ZONAL.overlap(
                        ZONAL.fit(huge, BARE.withEstimator(estimator).withWhitening(Whitening.OFF))
                                .directions(),
                        planted.truth().basis()))
                .isGreaterThan(0.95);
    }
}
