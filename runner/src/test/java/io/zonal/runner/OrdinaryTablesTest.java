package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.tables.Columns;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Exposures, offsets, counts, many levels and gaps, against the means that made the rows. */
@Tag("slow")
class OrdinaryTablesTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions QUICK =
            FitOptions.defaults().withEstimator("auto:max-degree=2,max-rank=2").withSpectrum(0);
    private static final int ROWS = 1500;

    private final RandomGenerator random = new SplittableRandom(1);
    private final double[] a = column(ROWS, i -> random.nextExponential());
    private final double[] b = column(ROWS, i -> random.nextExponential());

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static double[] column(int rows, IntToDoubleFunction cell) {
        return IntStream.range(0, rows).mapToDouble(cell).toArray();
    }

    private static Model fit(Columns.Builder table, Roles roles) {
        return Model.fromJson(ZONAL.fit(TrainingData.of(table.build(), roles.withTarget("y")), QUICK)
                .model()
                .toJson());
    }

    private int poisson(double mean) {
        int events = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            events++;
        }
        return events;
    }

    @Test
    void theMeanIsInProportionToTheExposure() {
        double[] years = column(ROWS, i -> 1 + 9 * random.nextDouble());
        double[] claims = column(ROWS, i -> poisson(years[i] * Math.exp(1 - a[i])));
        Model model = fit(
                Columns.builder()
                        .numbers("a", a)
                        .numbers("b", b)
                        .numbers("years", years)
                        .numbers("y", claims),
                Roles.defaults().withExposure("years"));

        List<Prediction> predicted = model.predict(Columns.builder()
                        .numbers("a", 1, 1)
                        .numbers("b", 1, 1)
                        .numbers("years", 1, 100)
                        .build())
                .rows();

        assertThat(predicted.get(0).mean()).isCloseTo(1, withinPercentage(10));
        assertThat(predicted.get(1).mean()).isCloseTo(100 * predicted.get(0).mean(), withinPercentage(1e-6));
    }

    @Test
    void anOffsetIsAddedAsItStands() {
        double[] known = column(ROWS, i -> 10 * random.nextGaussian());
        double[] y = column(ROWS, i -> known[i] + 2 * a[i] + 0.1 * random.nextGaussian());
        Model model = fit(
                Columns.builder()
                        .numbers("a", a)
                        .numbers("b", b)
                        .numbers("known", known)
                        .numbers("y", y),
                Roles.defaults().withOffset("known"));

        Prediction predicted = model.predict(Columns.builder()
                        .numbers("a", 1)
                        .numbers("b", 1)
                        .numbers("known", 500)
                        .build())
                .rows()
                .get(0);

        assertThat(predicted.mean()).isCloseTo(502, within(0.05));
    }

    /** In each of five doses, 1,000 are treated, and 100 more respond than at the dose before. */
    @Test
    void rowsWithCountsGiveTheSharesOfAFrequencyTable() {
        Model model = fit(
                Columns.builder()
                        .numbers("dose", column(10, i -> i % 5))
                        .numbers("people", column(10, i -> i < 5 ? 300 + 100 * i : 700 - 100 * (i - 5)))
                        .numbers("y", column(10, i -> i < 5 ? 1 : 0)),
                Roles.defaults().withCounts("people"));

        assertThat(model.predict(Columns.builder().numbers("dose", 0, 4).build()).rows().stream()
                        .mapToDouble(Prediction::mean)
                        .toArray())
                .containsExactly(new double[] {0.3, 0.7}, within(0.02));
    }

    @Test
    void eachOfHundredsOfLevelsHasItsOwnValue() {
        Model model = fit(
                Columns.builder()
                        .numbers("a", a)
                        .text(
                                "shop",
                                IntStream.range(0, ROWS)
                                        .mapToObj(i -> "s" + i % 300)
                                        .toArray(String[]::new))
                        .numbers("y", column(ROWS, i -> i % 300 % 7 + 0.1 * random.nextGaussian())),
                Roles.defaults());

        assertThat(
                        model
                                .predict(Columns.builder()
                                        .numbers("a", 1, 1)
                                        .text("shop", "s7", "s293")
                                        .build())
                                .rows()
                                .stream()
                                .mapToDouble(Prediction::mean)
                                .toArray())
                .containsExactly(new double[] {0, 6}, within(0.4));
    }

    @Test
    void aGapInTheDecidingColumnLeavesBothClassesPlausible() {
        String[] y = IntStream.range(0, ROWS)
                .mapToObj(i -> a[i] + 0.2 * random.nextGaussian() > 1.5 ? "high" : "low")
                .toArray(String[]::new);
        Model model = fit(Columns.builder().numbers("a", a).numbers("b", b).text("y", y), Roles.defaults());

        assertThat(model.predict(Columns.builder()
                                .numbers("a", 0.7, Double.NaN)
                                .numbers("b", 1, 1)
                                .build())
                        .rows())
                .extracting(row -> row.plausibleClasses(0.99))
                .containsExactly(List.of("low"), List.of("low", "high"));
    }

    private static double mean(Model model, Columns.Builder row) {
        return model.predict(row.build()).rows().get(0).mean();
    }

    @Test
    void aCodeIsAGapInNewRowsToo() {
        double[] y = column(ROWS, i -> a[i] + b[i] + 0.1 * random.nextGaussian());
        Model model = fit(
                Columns.builder()
                        .numbers("a", column(ROWS, i -> i % 100 == 0 ? 9999 : a[i]))
                        .numbers("b", b)
                        .numbers("y", y),
                Roles.defaults());

        List<Prediction> rows = model.predict(Columns.builder()
                        .numbers("a", 9999, 5000)
                        .numbers("b", 1, 1)
                        .build())
                .rows();

        assertThat(rows.get(0).mean()).isCloseTo(2, within(0.7));
        assertThat(rows.get(1).outside()).containsExactly("a");
        assertThat(rows.get(1).interval(0.9)[1]).isBetween(5000.0, 50_000.0);
    }

    @Test
    void aHugeOffsetCostsNoDigits() {
        double[] start = column(ROWS, i -> 1.7e9 + 1e8 * random.nextDouble());
        double[] y = column(ROWS, i -> start[i] + 2 * a[i] + 0.1 * random.nextGaussian());
        Model model = fit(
                Columns.builder().numbers("a", a).numbers("start", start).numbers("y", y),
                Roles.defaults().withOffset("start"));

        assertThat(mean(model, Columns.builder().numbers("a", 3).numbers("start", 2e9)))
                .isCloseTo(2e9 + 6, within(0.1));
    }

    @Test
    void aTableOfFrequenciesMayHaveOneRowForEachLevelAndClass() {
        Model model = fit(
                Columns.builder()
                        .text("region", "north", "north", "south", "south", "west", "west")
                        .numbers("people", 200, 800, 500, 500, 900, 100)
                        .numbers("y", 1, 0, 1, 0, 1, 0),
                Roles.defaults().withCounts("people"));

        assertThat(mean(model, Columns.builder().text("region", "west"))).isCloseTo(0.9, within(0.02));
    }

    @Test
    void aLoneCodeIsAGapInASkewedColumnToo() {
        double[] skewed = column(400, i -> i == 0 ? 999 : i < 4 ? 30 - i : Math.exp(0.7 * random.nextGaussian()));
        Model model = fit(
                Columns.builder()
                        .numbers("a", skewed)
                        .numbers("y", column(400, i -> i == 0 ? 2 : skewed[i] + 0.1 * random.nextGaussian())),
                Roles.defaults());

        assertThat(mean(model, Columns.builder().numbers("a", 999)))
                .isEqualTo(mean(model, Columns.builder().numbers("a", Double.NaN)));
    }

    @Test
    void aFarRowThatStandsForManyIsData() {
        Model model = fit(
                Columns.builder()
                        .numbers("a", column(40, i -> i))
                        .numbers("people", column(40, i -> i < 39 ? 100 : 2000))
                        .numbers("y", column(40, i -> i < 39 ? 1 + i / 39.0 : 100)),
                Roles.defaults().withCounts("people"));

        assertThat(mean(model, Columns.builder().numbers("a", 39))).isCloseTo(100, withinPercentage(5));
    }

    /** The chance is 0.2 or 0.7, so the share of the variance that can be explained is 0.25^2 / (0.45 * 0.55). */
    @Test
    void manyRowsOfAFewKindsAreJudgedOnAFairSample() {
        double[] flag = column(60_000, i -> i % 2);
        Fit fit = ZONAL.fit(
                TrainingData.of(
                        Columns.builder()
                                .numbers("flag", flag)
                                .numbers("y", column(flag.length, i -> random.nextDouble() < 0.2 + flag[i] / 2 ? 5 : 3))
                                .build(),
                        Roles.defaults().withTarget("y")),
                QUICK.withIndependentRows(true));

        assertThat(fit.heldOut().orElseThrow().r2().orElseThrow()).isCloseTo(0.2525, within(0.02));
    }

    @Test
    void anIntervalWidensForAGapAndBeyondTheRange() {
        double[] y = column(ROWS, i -> a[i] + b[i] + 0.1 * random.nextGaussian());
        Model model = fit(Columns.builder().numbers("a", a).numbers("b", b).numbers("y", y), Roles.defaults());

        double[] widths = model
                .predict(Columns.builder()
                        .numbers("a", 1, Double.NaN, 30)
                        .numbers("b", 1, 1, 1)
                        .build())
                .rows()
                .stream()
                .mapToDouble(row -> row.interval(0.9)[1] - row.interval(0.9)[0])
                .toArray();

        assertThat(widths[0]).isCloseTo(2 * 1.645 * 0.1, withinPercentage(20));
        assertThat(widths[1]).isCloseTo(2 * 1.645 * Math.hypot(0.1, 1), withinPercentage(35));
        assertThat(widths[2]).isGreaterThan(widths[1]);
    }
}
