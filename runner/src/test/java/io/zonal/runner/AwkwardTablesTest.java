package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.data.Table;
import io.zonal.tables.Whitening;
import io.zonal.testkit.Planted;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every estimator for an unknown link, on the tables that break their peers. */
@Tag("slow")
class AwkwardTablesTest {
    private static final Zonal ZONAL = Zonal.create();

    private final Planted rows =
            Planted.draw((g, radius, random) -> Math.exp(g[0]) + 0.1 * random.nextGaussian(), 3, 300, 1);

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    static Stream<String> estimators() {
        return Stream.of(
                "auto",
                "linear",
                "sir",
                "save",
                "phd",
                "directional",
                "response-conditional",
                "opg",
                "mave",
                "rfm",
                "linear+refine");
    }

    private static Fit fit(Table table, String estimator) {
        return ZONAL.fit(
                table,
                FitOptions.defaults().withEstimator(estimator).withRank(1).withModel(false));
    }

    private static void assertAnswerOrRefusal(Table table, FitOptions options) {
        try {
            Matrix directions = ZONAL.fit(table, options).directions();
            assertThat(Arrays.stream(directions.toArray()).map(Vectors::norm))
                    .allMatch(length -> Math.abs(length - 1) < 1e-9);
        } catch (BadInputException refusal) {
            assertThat(refusal.getMessage()).containsAnyOf("rows", "rank", "target", "dimensions");
        }
    }

    @ParameterizedTest
    @MethodSource("estimators")
    void redundantColumnsAndRowsKeepLoadingsUnderTheirNames(String estimator) {
        double[][] x = rows.x();
        double[] y = rows.y();
        Table table = Table.of(
                IntStream.range(0, 600)
                        .mapToObj(i -> x[i / 2])
                        .map(row -> new double[] {7, row[0], 2 * row[0], row[1], row[2]})
                        .toArray(double[][]::new),
                IntStream.range(0, 600).mapToDouble(i -> y[i / 2]).toArray());
        Fit fit = fit(table, estimator);
        double[] w = fit.directions().row(0);
        assertThat(new double[] {w[0], w[2]}).containsExactly(new double[2], within(0.0));
        assertThat(ZONAL.overlap(rows.truth().basis(), Matrix.ofRows(new double[] {w[1], w[3], w[4]})))
                .isGreaterThan(0.9);
        assertThat(String.join(" ", fit.warnings())).contains("'x1'", "'x3'");
        assertAnswerOrRefusal(
                table,
                FitOptions.defaults()
                        .withEstimator(estimator)
                        .withWhitening(Whitening.OFF)
                        .withRank(4));
    }

    @ParameterizedTest
    @MethodSource("estimators")
    void degenerateTablesGiveAnAnswerOrACause(String estimator) {
        Planted wide = Planted.draw(Planted.link(1, g -> g[0]), 40, 25, 2);
        double[][] coins = Arrays.stream(rows.x())
                .map(row -> Arrays.stream(row).map(Math::signum).toArray())
                .toArray(double[][]::new);
        List<Table> tables = List.of(
                Table.of(wide.x(), wide.y()),
                Table.of(coins, rows.y()),
                Table.of(coins, Matrix.ofRows(coins).column(0)),
                Table.of(
                        rows.x(),
                        IntStream.range(0, 300)
                                .mapToObj(i -> i == 9 ? "rare" : "usual")
                                .toArray(String[]::new)),
                Table.of(
                        rows.x(),
                        Arrays.stream(rows.y()).map(y -> y > 5 ? y : 0).toArray()));
        for (Table table : tables) {
            for (int rank = 1; rank <= 2; rank++) {
                assertAnswerOrRefusal(
                        table, FitOptions.defaults().withEstimator(estimator).withRank(rank));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "sir", "save", "directional", "opg", "mave", "rfm", "spectral:degree=1+refine"})
    void classesHaveNoOrder(String estimator) {
        Table table = Table.of(
                rows.x(),
                Arrays.stream(rows.y())
                        .mapToObj(y -> y < 0.6 ? "low" : y < 1.6 ? "mid" : "high")
                        .toArray(String[]::new));
        Fit fit = fit(table, estimator);
        assertThat(fit.classes()).containsExactly("high", "low", "mid");
        assertThat(ZONAL.overlap(rows.truth().basis(), fit.directions())).isGreaterThan(0.97);
        assertThatThrownBy(() -> fit(table, "phd")).hasMessageContaining("a numeric target or two classes");
    }

    @Test
    void gradientsSeeThroughSkewedCorrelatedPredictors() {
        RandomGenerator random = new SplittableRandom(1);
        Matrix mixing = Matrix.of(6, 6, (i, j) -> Math.pow(0.5, Math.abs(i - j)));
        Matrix x =
                Matrix.of(1000, 6, (i, j) -> -Math.log(random.nextDouble()) - 1).times(mixing);
        Matrix truth = Matrix.ofRows(new double[] {1, -1, 0, 0, 0, 0}, new double[] {0, 0, 1, -1, 1, 0});
        Table table = Table.of(
                x.toArray(),
                Arrays.stream(x.toArray())
                        .map(truth::times)
                        .mapToDouble(g -> g[0] * g[1] + 0.2 * random.nextGaussian())
                        .toArray());
        ToDoubleFunction<String> overlap = estimator -> ZONAL.overlap(
                truth,
                ZONAL.fit(
                                table,
                                FitOptions.defaults()
                                        .withEstimator(estimator)
                                        .withRank(2)
                                        .withModel(false))
                        .directions());
        assertThat(overlap.applyAsDouble("sir")).isLessThan(0.95);
        assertThat(overlap.applyAsDouble("opg")).isGreaterThan(0.98);
        assertThat(overlap.applyAsDouble("rfm")).isGreaterThan(0.98);
    }
}
