package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.data.Table;
import io.zonal.tables.Columns;
import io.zonal.tables.TrainingData;
import java.util.Arrays;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The saved predictor, judged on fresh rows against the mean that made them. */
@Tag("slow")
class PredictorTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions AUTO =
            FitOptions.defaults().withEstimator("auto:max-degree=2,max-rank=3").withSpectrum(0);
    private static final int ROWS = 500;

    private final RandomGenerator random = new SplittableRandom(1);
    private final double[][] x = normal(ROWS, 4);
    private final double[][] fresh = normal(1000, 4);

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private double[][] normal(int rows, int columns) {
        return Matrix.of(rows, columns, (i, j) -> random.nextGaussian()).toArray();
    }

    private static double[][] skewed(double[][] rows) {
        return Matrix.of(rows.length, rows[0].length, (i, j) -> Math.exp(rows[i][j]))
                .toArray();
    }

    private static double[] at(double[][] rows, ToDoubleFunction<double[]> function) {
        return Arrays.stream(rows).mapToDouble(function).toArray();
    }

    private Table noisy(double[][] rows, ToDoubleFunction<double[]> mean, double noise) {
        return Table.of(rows, at(rows, row -> mean.applyAsDouble(row) + noise * random.nextGaussian()));
    }

    private static double explained(Fit fit, double[][] rows, ToDoubleFunction<double[]> mean) {
        Model saved = Model.fromJson(fit.model().toJson());
        return 1
                - Stats.meanOf(at(rows, row -> Math.pow(saved.predict(row) - mean.applyAsDouble(row), 2)))
                        / Stats.of(at(rows, mean)).populationVariance();
    }

    @Test
    void oneIndexOfLogarithmsIsFoundWithCurvesAndNotWithout() {
        ToDoubleFunction<double[]> mean =
                row -> Math.tanh((Math.log(row[0]) - Math.log(row[1]) + Math.log(row[2])) / 2);
        Table table = noisy(skewed(x), mean, 0.05);

        Fit curved = ZONAL.fit(table, AUTO);
        Fit straight = ZONAL.fit(table, AUTO.withCurves(Curves.OFF).withRank(1));

        assertThat(curved.rank()).isEqualTo(1);
        assertThat(curved.curvedColumns()).contains("x1", "x2", "x3");
        assertThat(explained(curved, skewed(fresh), mean)).isGreaterThan(0.98);
        assertThat(straight.curvedColumns()).isEmpty();
        assertThat(explained(straight, skewed(fresh), mean)).isBetween(0.6, 0.93);
    }

    @Test
    void aPlainIndexGetsCurvesOnlyIfTheyAreDemanded() {
        Table table = noisy(x, row -> Math.tanh(row[0] + row[1]), 0.1);
        assertThat(ZONAL.fit(table, AUTO).curvedColumns()).isEmpty();
        assertThat(ZONAL.fit(table, AUTO.withCurves(Curves.ON)).curvedColumns()).isNotEmpty();
    }

    @Test
    void aProductOfEffectsGetsALogarithmicFamilyAndNoNegativePrediction() {
        ToDoubleFunction<double[]> mean =
                row -> Math.exp(Math.sin(2 * row[0]) + Math.abs(row[1]) / 2 - Math.tanh(row[2]));
        Fit fit = ZONAL.fit(
                Table.of(x, at(x, row -> mean.applyAsDouble(row) * Math.exp(0.2 * random.nextGaussian() - 0.02))),
                AUTO);

        assertThat(fit.family().orElseThrow()).isIn(Family.POISSON, Family.GAMMA);
        assertThat(explained(fit, fresh, mean)).isGreaterThan(0.9);
        assertThat(Doubles.min(at(fresh, row -> fit.model().predict(Vectors.scaled(50, row)))))
                .isPositive();
    }

    @Test
    void theChancesOfManyClassesAreCalibrated() {
        int classes = 6;
        Matrix weights = Matrix.of(classes, 4, (c, j) -> 2 * random.nextGaussian());
        UnaryOperator<double[]> chances = row -> {
            double[] odds = Arrays.stream(weights.times(row)).map(Math::exp).toArray();
            return Vectors.scaled(1 / Arrays.stream(odds).sum(), odds);
        };
        String[] labels = Arrays.stream(x)
                .map(row -> {
                    double[] logOdds = Arrays.stream(weights.times(row))
                            .map(eta -> eta - Math.log(random.nextExponential()))
                            .toArray();
                    return "c" + Doubles.indexOf(logOdds, Doubles.max(logOdds));
                })
                .toArray(String[]::new);
        Columns.Builder columns = Columns.builder();
        IntStream.range(0, 4).forEach(j -> columns.numbers("x" + j, at(x, row -> row[j])));

        Model model = ZONAL.fit(
                        TrainingData.of(columns.text("kind", labels).build(), "kind"),
                        AUTO.withEstimator("auto:max-degree=2"))
                .model();

        double divergence = Stats.meanOf(at(fresh, row -> {
            double[] truth = chances.apply(row);
            double[] fitted = model.probabilities(row);
            return IntStream.range(0, classes)
                    .mapToDouble(c -> truth[c] * Math.log(truth[c] / fitted[c]))
                    .sum();
        }));
        // The true model with its 25 weights fitted would lose about 25 / (2 rows).
        assertThat(divergence).isLessThan(3 * 25.0 / (2 * ROWS));
    }

    @Test
    void aWildTargetAndAFarCellDoNotSteerTheFit() {
        ToDoubleFunction<double[]> mean = row -> row[0] + Math.tanh(2 * row[0]);
        double[] y = at(x, row -> mean.applyAsDouble(row) + 0.3 * random.nextGaussian());
        y[7] = 9999;
        x[11][0] = 500;

        Fit fit = ZONAL.fit(Table.of(x, y), AUTO);

        assertThat(explained(fit, fresh, mean)).isGreaterThan(0.98);
        assertThat(fit.warnings()).anyMatch(warning -> warning.contains("9999"));
    }

    @Test
    void farTargetsThatAColumnExplainsAreSignal() {
        double[][] rows = Matrix.of(ROWS, 4, (i, j) -> j > 0 ? x[i][j] : i % 70 == 0 ? 1 : 0)
                .toArray();
        Model model =
                ZONAL.fit(noisy(rows, row -> 100 * row[0] + row[1], 0.3), AUTO).model();
        assertThat(model.predict(new double[] {1, 0, 0, 0})).isCloseTo(100, within(1.0));
    }

    @Test
    void oneRowOfAnotherLabelGivesNoHeldOutScore() {
        double[] y = new double[ROWS];
        y[3] = 1;
        assertThat(ZONAL.fit(Table.of(x, y), AUTO.withRank(1)).heldOut()).isEmpty();
    }

    /** The straight part of {@code a log x} is {@code a cov(x, log x) / var(x)}, the same multiple for each column. */
    @Test
    void theIntervalsOfACurvedModelAreItsOwn() {
        Fit fit = ZONAL.fit(
                noisy(skewed(x), row -> 3 * Math.log(row[0]) + 4 * Math.log(row[1]), 0.5), AUTO.withBootstrap(20));
        Loadings loadings = fit.standardisedLoadings();

        assertThat(fit.rank()).isEqualTo(1);
        assertThat(loadings.lower().orElseThrow().get(0, 2)).isStrictlyBetween(-0.1, 0.0);
        assertThat(loadings.upper().orElseThrow().get(0, 2)).isStrictlyBetween(0.0, 0.1);
        assertThat(loadings.values().row(0)).containsExactly(new double[] {0.6, 0.8, 0, 0}, within(0.1));
    }

    @Test
    void aStraightLawGoesOnAndABentOneLevelsOff() {
        Model straight = ZONAL.fit(noisy(x, row -> row[0], 0.3), AUTO).model();
        Model bent = ZONAL.fit(noisy(x, row -> Math.abs(row[0]), 0.1), AUTO).model();

        assertThat(straight.predict(new double[] {100, 0, 0, 0})).isCloseTo(100, within(5.0));
        assertThat(bent.predict(new double[] {100, 0, 0, 0}))
                .isBetween(2.0, 6.0)
                .isEqualTo(bent.predict(new double[] {1e9, 0, 0, 0}));
    }

    @Test
    void aWeakBandAmongCollinearOnesIsFoundFromFewRows() {
        int bands = 300;
        Matrix peaks = Matrix.of(
                5, bands, (k, j) -> (k == 2 ? 0.03 : 1) * Math.exp(-Math.pow((j - 70.0 * k) / (k == 2 ? 8 : 60), 2)));
        Matrix amounts = Matrix.ofRows(normal(360, 5));
        Matrix clean = amounts.times(peaks);
        Matrix spectra = Matrix.of(360, bands, (i, j) -> clean.get(i, j) + 0.002 * random.nextGaussian());
        double[][] rest = spectra.block(60, 300, 0, bands).toArray();

        Model model = ZONAL.fit(
                        Table.of(
                                spectra.firstRows(60).toArray(),
                                amounts.firstRows(60).column(2)),
                        AUTO)
                .model();

        double[] errors = at(rest, model::predict);
        Vectors.addScaled(errors, -1, amounts.block(60, 300, 2, 1).column(0));
        assertThat(Vectors.dot(errors, errors) / errors.length).isLessThan(0.05);
    }

    /** Holding one such column to its range would upset loadings that cancel. */
    @Test
    void aSmallDifferenceOfColumnsSurvivesRowsBeyondTheirRange() {
        double[][] rows = Matrix.of(ROWS, 4, (i, j) -> x[i][0] + x[i][j] / 500).toArray();
        Fit fit = ZONAL.fit(noisy(rows, row -> Math.tanh(300 * (row[1] - row[2])), 0.02), AUTO);
        assertThat(fit.rank()).isEqualTo(1);
        assertThat(fit.heldOut().orElseThrow().r2().orElseThrow()).isGreaterThan(0.99);
    }

    @Test
    void theLinearBaselineIsScoredOnTheSameRows() {
        Fit fit = ZONAL.fit(noisy(x, row -> Math.abs(row[0]), 0.2), AUTO);
        HeldOutScores linear = fit.linearHeldOut().orElseThrow();

        assertThat(fit.heldOut().orElseThrow().rmse().orElseThrow()).isCloseTo(0.2, within(0.03));
        assertThat(linear.rmse().orElseThrow()).isCloseTo(Math.sqrt(1 - 2 / Math.PI + 0.04), within(0.06));
        assertThat(linear.rows()).isEqualTo(fit.heldOut().orElseThrow().rows());
    }

    @ParameterizedTest
    @CsvSource({"POISSON, never negative", "GAMMA, always positive", "BINOMIAL, two classes", "MULTINOMIAL, classes"})
    void aFamilyThatDoesNotSuitTheTargetIsRefused(Family family, String need) {
        assertThatThrownBy(() -> ZONAL.fit(
                        noisy(x, row -> row[0], 1),
                        AUTO.withEstimator("linear").withModel(true).withFamily(family)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(need);
    }

    @Test
    void threadsChangeNothingAndRowOrderOnlyTheRounding() {
        double[][] rows = skewed(x);
        double[] y = at(rows, row -> Math.log(row[0]) * Math.log(row[1]) + row[2] / 3 + 0.2 * random.nextGaussian());
        double[] expected = at(skewed(fresh), ZONAL.fit(Table.of(rows, y), AUTO).model()::predict);
        try (Zonal alone = Zonal.builder().threads(1).build()) {
            assertThat(at(skewed(fresh), alone.fit(Table.of(rows, y), AUTO).model()::predict))
                    .containsExactly(expected);
        }
        Collections.reverse(Arrays.asList(rows));
        Doubles.reverse(y);
        double[] change = at(skewed(fresh), ZONAL.fit(Table.of(rows, y), AUTO).model()::predict);
        Vectors.addScaled(change, -1, expected);
        // The steps of the fit magnify rounding, but it stays well below the noise.
        assertThat(Vectors.norm(change) / Math.sqrt(change.length)).isLessThan(0.05);
    }
}
