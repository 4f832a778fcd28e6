package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.Columns;
import io.zonal.tables.Missing;
import io.zonal.tables.TrainingData;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Typed columns, from the fit to the predictions. */
class ColumnsTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions LINEAR =
            FitOptions.defaults().withEstimator("linear").withMissing(Missing.FILL);
    private static final int ROWS = 300;

    private final RandomGenerator random = new SplittableRandom(1);
    private final double[] a = numbers(i -> 20 + 5 * random.nextGaussian());
    private final double[] b = numbers(i -> random.nextGaussian());
    private final double[] y = numbers(i -> 0.8 * (a[i] - 20) / 5 - 0.6 * b[i] + 0.1 * random.nextGaussian());

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static double[] numbers(IntToDoubleFunction value) {
        return IntStream.range(0, ROWS).mapToDouble(value).toArray();
    }

    private static String[] text(IntFunction<String> value) {
        return IntStream.range(0, ROWS).mapToObj(value).toArray(String[]::new);
    }

    private Columns.Builder both() {
        return Columns.builder().numbers("a", a).numbers("b", b);
    }

    private static Fit fit(Columns.Builder predictors, double[] target, FitOptions options) {
        return ZONAL.fit(TrainingData.of(predictors.numbers("y", target).build(), "y"), options);
    }

    private Fit assertUnchangedBy(Columns.Builder predictors, String named) {
        Fit fit = fit(predictors, y, LINEAR);
        assertThat(fit.rows()).isEqualTo(ROWS);
        assertThat(Arrays.copyOf(fit.columnLoadings().values().row(0), 2))
                .satisfiesAnyOf(
                        loadings -> assertThat(loadings).containsExactly(new double[] {0.8, -0.6}, within(0.05)),
                        loadings -> assertThat(loadings).containsExactly(new double[] {-0.8, 0.6}, within(0.05)));
        assertThat(fit.model().heldOutQuality().orElseThrow()).isGreaterThan(0.98);
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("'" + named + "'"));
        return fit;
    }

    @ParameterizedTest
    @CsvSource({
        "0.3, 0.30000000000000004",
        "0.3, 0.30000001192092896",
        "0, 5.551115123125783e-17",
        "1e15, 1000000000000000.1"
    })
    void aConstantUpToRoundingIsSetAside(double usual, double rounded) {
        Fit fit = assertUnchangedBy(both().numbers("gain", numbers(i -> i % 3 == 0 ? rounded : usual)), "gain");

        assertThat(fit.columns().get(2).role()).isEqualTo(Role.CONSTANT);
        assertThat(fit.model().columns()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource({"0, 1e-19", "1e9, 1", "20240101, 0"})
    void aSmallSpreadIsNoRounding(double offset, double scale) {
        Fit fit = fit(
                Columns.builder()
                        .numbers("a", a)
                        .numbers("b", numbers(i -> offset + (scale > 0 ? scale * b[i] : b[i] > 0 ? 1 : 0))),
                y,
                LINEAR);

        assertThat(Math.abs(fit.columnLoadings().values().get(0, 1))).isGreaterThan(0.4);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.1, 0.001})
    void aRoundedCopyInOtherUnitsGetsNoLoading(double step) {
        Fit fit = assertUnchangedBy(
                both().numbers("feet", numbers(i -> step * Math.rint(3.28084 * a[i] / step))), "feet");

        assertThat(fit.columns().get(2).role()).isEqualTo(Role.REDUNDANT);
        assertThat(fit.directions().get(0, 2)).isZero();
        assertThat(fit.model().columns()).containsExactly("a", "b");
    }

    @Test
    void aSmallDifferenceThatIsTheSignalStays() {
        double[] start = numbers(i -> 1e4 * random.nextDouble());
        Fit fit = fit(
                Columns.builder()
                        .numbers("start", start)
                        .numbers("end", numbers(i -> start[i] + y[i]))
                        .numbers("a", a),
                y,
                LINEAR);

        assertThat(fit.directions().get(0, 0) / fit.directions().get(0, 1)).isCloseTo(-1, within(1e-4));
        assertThat(fit.warnings())
                .anyMatch(warning -> warning.contains("nearly linear") && warning.contains("'start', 'end'"));
    }

    @Test
    void thirtyLevelsOfOneRowArePooled() {
        Fit fit = assertUnchangedBy(
                both().text("bank", text(i -> i < 30 ? "lone" + i : i % 2 == 0 ? "east" : "west")), "bank");

        assertThat(fit.features()).containsExactly("a", "b", "bank=west");
        assertThat(fit.columns().get(2).effects())
                .map(ColumnSummary.Effect::rows)
                .containsExactly(135L, 135L, 30L);
    }

    @Test
    void aColumnThatIsMostlyEmptyCostsNoRow() {
        assertUnchangedBy(
                both().numbers("note", numbers(i -> i % 10 < 7 ? Double.NaN : random.nextGaussian())), "note");
    }

    @Test
    void beingMissingCanPredict() {
        Fit fit = fit(
                both().numbers("income", numbers(i -> i % 4 == 0 ? Double.NaN : random.nextGaussian())),
                numbers(i -> y[i] + (i % 4 == 0 ? 3 : 0)),
                FitOptions.defaults());
        Model model = Model.fromJson(fit.model().toJson());

        assertThat(fit.features()).containsExactly("a", "b", "income");
        assertThat(fit.columns().get(2).missing()).isEqualTo(75);
        assertThat(model.predict(new double[] {20, 0, Double.NaN}) - model.predict(new double[] {20, 0, 0}))
                .isCloseTo(3, within(0.15));
    }

    @Test
    void aNewLevelIsATypicalOne() {
        double[] effects = {0, 1, 5};
        Model fitted = fit(
                        both().text("site", text(i -> "site" + i % 3))
                                .booleans(
                                        "on",
                                        IntStream.range(0, ROWS)
                                                .mapToObj(i -> i % 2 == 0)
                                                .toArray(Boolean[]::new)),
                        numbers(i -> y[i] + effects[i % 3] + (i % 2 == 0 ? 1 : 0)),
                        LINEAR)
                .model();
        Model model = Model.fromJson(fitted.toJson());
        Columns fresh = Columns.builder()
                .booleans("on", false, true, true)
                .text("site", "site2", "site0", "elsewhere")
                .numbers("b", 0, 0, 0)
                .numbers("a", 20, 20, 20)
                .build();

        Predictions predictions = model.predict(fresh);

        assertThat(predictions.rows().stream().mapToDouble(Prediction::mean).toArray())
                .containsExactly(new double[] {5, 1, 3}, within(0.1));
        assertThat(predictions.warnings()).singleElement().asString().contains("'elsewhere'", "1 in 'site'");
        assertThat(model.features()).containsExactly("a", "b", "site=site1", "site=site2", "on");
        double[] first = {20, 0, 0, 1, 0};
        assertThat(predictions.rows().get(0).mean()).isEqualTo(fitted.predict(first));
        assertThat(predictions.rows().get(0).indices())
                .containsExactly(model.directions().times(first), within(1e-12));
    }

    @Test
    void aNamedEstimatorDropsAndItsModelLeavesGapsUnscored() {
        double[] gappy = numbers(i -> i < 10 ? Double.NaN : a[i]);
        Fit fit = fit(
                Columns.builder().numbers("a", gappy).numbers("b", b),
                y,
                FitOptions.defaults().withEstimator("sir"));

        Predictions predictions = fit.model()
                .predict(Columns.builder()
                        .numbers("a", Double.NaN, 20)
                        .numbers("b", 0, 0)
                        .build());

        assertThat(fit.rows()).isEqualTo(ROWS - 10);
        assertThat(predictions.rows()).map(Prediction::isScored).containsExactly(false, true);
        assertThat(predictions.warnings())
                .singleElement()
                .asString()
                .contains("row 1: 'a' is missing")
                .doesNotContain("--");
    }

    @Test
    void wholeBlocksMayBeDropped() {
        double[] x = Vectors.gaussian(3000, random);
        double[] other = IntStream.range(0, x.length)
                .mapToDouble(i -> i < 1200 ? Double.NaN : random.nextGaussian())
                .toArray();

        for (String estimator : List.of("auto", "sir", "sgd:degree=1")) {
            Fit fit = fit(
                    Columns.builder().numbers("x", x).numbers("other", other),
                    x,
                    FitOptions.defaults().withEstimator(estimator).withMissing(Missing.DROP));
            assertThat(fit.rows()).isEqualTo(1800);
            assertThat(fit.directions().get(0, 0)).isGreaterThan(0.99);
        }
    }

    @Test
    void booleansAndTextAreClassesAndARowWithoutOneIsDropped() {
        Boolean[] high =
                IntStream.range(0, ROWS).mapToObj(i -> i == 0 ? null : y[i] > 0).toArray(Boolean[]::new);
        Fit fit = ZONAL.fit(TrainingData.of(both().booleans("high", high).build(), "high"), LINEAR);

        assertThat(fit.classes()).containsExactly("false", "true");
        assertThat(fit.warnings()).contains("dropped 1 of 300 rows that lack the target 'high'");
        assertThat(fit.model()
                        .predict(Columns.builder()
                                .numbers("a", 30, 10)
                                .numbers("b", 0, 0)
                                .build())
                        .rows())
                .map(Prediction::likeliestClass)
                .containsExactly("true", "false");
    }
}
