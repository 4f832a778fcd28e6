package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Setting;
import io.zonal.api.Vectors;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.Columns;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import io.zonal.toolkit.order.Ranks;
import io.zonal.toolkit.order.Shuffle;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class DependentRowsTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions QUICK =
            FitOptions.defaults().withModel(false).withSpectrum(0);
    private static final int D = 6;

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    /** Returns the predictors and last the target, each drawn alike. */
    private static double[][] columns(Supplier<double[]> column) {
        return Stream.generate(column).limit(D + 1).toArray(double[][]::new);
    }

    private static double[][] series(int rows, double phi, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        return columns(() -> DoubleStream.iterate(0, last -> phi * last + random.nextGaussian())
                .skip(50)
                .limit(rows)
                .toArray());
    }

    private static double[][] repeated(int[] owners, double noise, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        return columns(() -> {
            double[] own = Vectors.gaussian(owners.length, random);
            return Arrays.stream(owners)
                    .mapToDouble(owner -> own[owner] + noise * random.nextGaussian())
                    .toArray();
        });
    }

    private static double[][] inOrder(double[][] columns, int[] rows) {
        return Arrays.stream(columns)
                .map(column -> Arrays.stream(rows).mapToDouble(i -> column[i]).toArray())
                .toArray(double[][]::new);
    }

    private static Columns.Builder table(double[][] columns) {
        Columns.Builder table = Columns.builder();
        IntStream.rangeClosed(0, D).forEach(j -> table.numbers(j < D ? "x" + j : "y", columns[j]));
        return table;
    }

    private static Fit fit(double[][] columns, FitOptions options) {
        return ZONAL.fit(TrainingData.of(table(columns).build(), "y"), options);
    }

    private static Fit fit(double[][] columns, IntToDoubleFunction tag, Roles roles, FitOptions options) {
        double[] tags = IntStream.range(0, columns[0].length).mapToDouble(tag).toArray();
        return ZONAL.fit(TrainingData.of(table(columns).numbers("tag", tags).build(), roles), options);
    }

    private static List<Setting> settings(Fit fit) {
        return fit.notices().stream()
                .flatMap(notice -> notice.setting().stream())
                .toList();
    }

    @Test
    void replicatesPassForSignalOnlyIfTheyAreDeclaredIndependent() {
        int[] owners = IntStream.range(0, 200).map(row -> row % 40).toArray();
        double[][] rows = repeated(owners, 0.1, 1);
        assertThat(fit(rows, QUICK.withIndependentRows(true)).rank()).isPositive();
        Fit noticed = fit(rows, QUICK);
        assertThat(noticed.rank()).isZero();
        assertThat(settings(noticed)).containsExactly(Setting.GROUP);
        Fit declared = fit(rows, row -> owners[row], Roles.defaults().withGroup("tag"), QUICK);
        assertThat(declared.rank()).isZero();
        assertThat(declared.features()).hasSize(D);
        assertThat(declared.columns().get(D + 1).role()).isEqualTo(ColumnSummary.Role.GROUP);
        assertThat(declared.warnings()).isEmpty();
    }

    @Test
    void rowsThatWereCopiedUnevenlyAreNoSignal() {
        Fit fit = fit(repeated(new SplittableRandom(2).ints(300, 0, 50).toArray(), 0, 2), QUICK);
        assertThat(fit.rank()).isZero();
        assertThat(settings(fit)).containsExactly(Setting.GROUP);
    }

    @Test
    void randomWalksAreNoSignalInTheirOrderOrByTheirTimes() {
        double[][] walks = series(300, 1, 3);
        assertThat(fit(walks, QUICK.withIndependentRows(true)).rank()).isPositive();
        Fit noticed = fit(walks, QUICK);
        assertThat(noticed.rank()).isZero();
        assertThat(settings(noticed)).containsExactly(Setting.TIME);
        int[] order = Shuffle.order(300, new SplittableRandom(3));
        Fit declared =
                fit(inOrder(walks, order), row -> order[row], Roles.defaults().withTime("tag"), QUICK.withSpectrum(2));
        assertThat(declared.rank()).isZero();
        assertThat(declared.spectrum()).hasSize(2).allMatch(degree -> degree.pValue() > 0.01);
    }

    @Test
    void aPanelIsGuardedAlongItsGroupsAndItsTimes() {
        int[] visits = IntStream.range(0, 300).map(row -> row / 50).toArray();
        Fit unnamed = fit(
                repeated(IntStream.range(0, 300).map(row -> row % 50).toArray(), 0.1, 14),
                row -> visits[row],
                Roles.defaults().withTime("tag"),
                QUICK);
        assertThat(unnamed.rank()).isZero();
        assertThat(settings(unnamed)).containsExactly(Setting.GROUP);

        RandomGenerator random = new SplittableRandom(15);
        double[][] rows = inOrder(
                series(30, 1, 15), IntStream.range(0, 300).map(row -> row % 30).toArray());
        Arrays.stream(rows).forEach(column -> Vectors.addScaled(column, 1, Vectors.gaussian(300, random)));
        Supplier<Fit> panel = () -> ZONAL.fit(
                TrainingData.of(
                        table(rows)
                                .numbers(
                                        "unit",
                                        IntStream.range(0, 300)
                                                .map(row -> row / 30)
                                                .asDoubleStream()
                                                .toArray())
                                .numbers(
                                        "day",
                                        IntStream.range(0, 300)
                                                .mapToDouble(row -> row % 30)
                                                .toArray())
                                .build(),
                        Roles.defaults().withGroup("unit").withTime("day")),
                QUICK);
        assertThat(panel.get().rank()).isZero();
        Vectors.addScaled(rows[D], 1, rows[0]);
        assertThat(panel.get().rank()).isPositive();
    }

    @Test
    void aFewUnevenGroupsCanShowAStrongSignal() {
        double[][] rows = series(241, 0, 16);
        Vectors.addScaled(rows[D], 3, rows[0]);
        Roles grouped = Roles.defaults().withGroup("tag");
        IntToDoubleFunction site = row -> row == 0 ? 99 : row % 7;
        assertThat(fit(rows, site, grouped, QUICK).rank()).isPositive();
        assertThat(fit(rows, site, grouped, QUICK.withEstimator("sir"))
                        .rankTests()
                        .get(0)
                        .pValue())
                .isLessThan(0.02);
    }

    @Test
    void aRealEffectInASeriesIsFound() {
        double[][] rows = series(500, 0.9, 4);
        Vectors.addScaled(rows[D], 1, rows[2]);
        Fit fit = fit(rows, row -> row, Roles.defaults().withTime("tag"), QUICK.withModel(true));
        assertThat(fit.rank()).isPositive();
        assertThat(fit.importances().get(0).columns()).containsExactly("x2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, D})
    void sortingByAColumnOrByTheTargetChangesNothing(int key) {
        double[][] rows = series(300, 0, 5);
        Vectors.addScaled(rows[D], 2, rows[0]);
        FitOptions options = FitOptions.defaults().withEstimator("sir");
        Fit sorted = fit(inOrder(rows, Ranks.order(rows[key])), options);
        assertThat(sorted.warnings()).isEmpty();
        assertThat(sorted.heldOut().orElseThrow().r2().orElseThrow())
                .isCloseTo(fit(rows, options).heldOut().orElseThrow().r2().orElseThrow(), within(1e-4));
    }

    @Test
    void roundedColumnsAreNotReplicates() {
        double[] common = Vectors.gaussian(600, new SplittableRandom(6));
        RandomGenerator random = new SplittableRandom(7);
        double[][] rows = columns(() -> Arrays.stream(common)
                .map(value -> Math.rint(2 * value + 0.6 * random.nextGaussian()))
                .toArray());
        assertThat(settings(fit(rows, FitOptions.defaults().withEstimator("linear"))))
                .isEmpty();
    }

    @Test
    void theTestsOfTheRankAndTheBootstrapCountGroupsAndNotRows() {
        double[][] subjects = series(60, 0, 8);
        Vectors.addScaled(subjects[D], 2, subjects[0]);
        RandomGenerator random = new SplittableRandom(9);
        double[][] rows =
                inOrder(subjects, IntStream.range(0, 960).map(row -> row % 60).toArray());
        Arrays.stream(rows).forEach(column -> Vectors.addScaled(column, 0.05, Vectors.gaussian(960, random)));
        FitOptions options = QUICK.withEstimator("sir:slices=4").withBootstrap(40);
        Fit grouped = fit(rows, row -> row % 60, Roles.defaults().withGroup("tag"), options);
        Fit alone = fit(rows, options.withIndependentRows(true));
        ToDoubleFunction<Fit> width =
                fit -> fit.rawLoadings().upper().orElseThrow().get(0, 1)
                        - fit.rawLoadings().lower().orElseThrow().get(0, 1);
        // Sixteen copies would divide a standard error by four.
        assertThat(width.applyAsDouble(grouped) / width.applyAsDouble(alone)).isBetween(2.5, 7.0);
        assertThat(grouped.rankTests().get(0).pValue()).isLessThan(0.01);
        assertThat(grouped.rankTests().get(1).pValue()).isGreaterThan(0.01);
        assertThat(alone.rankTests().get(1).pValue()).isLessThan(1e-6);
        Fit untold = fit(rows, options.withBootstrap(0).withModel(false));
        assertThat(untold.warnings()).anyMatch(warning -> warning.contains("as replicates are"));
        assertThat(untold.rankTests().get(1).pValue()).isGreaterThan(0.01);
    }

    @Test
    void theModelFollowsTheRowsThatWeighMostWhateverTheUnitOfTheWeights() {
        double[][] rows = series(400, 0, 12);
        Arrays.setAll(rows[D], i -> 0.1 * rows[D][i] + (i % 2 == 0 ? rows[0][i] : rows[1][i]));
        DoubleFunction<Fit> inUnit = unit -> fit(
                rows,
                row -> unit * (row % 2 == 0 ? 1 : 0.001),
                Roles.defaults().withWeights("tag"),
                FitOptions.defaults().withSpectrum(0));
        Fit fit = inUnit.apply(1);
        assertThat(fit.model().predict(new double[] {1, -1, 0, 0, 0, 0})).isCloseTo(1, within(0.1));
        assertThat(fit.heldOut().orElseThrow().r2().orElseThrow()).isGreaterThan(0.97);
        assertThat(ZONAL.overlap(inUnit.apply(0x1p-20).directions(), fit.directions()))
                .isGreaterThan(1 - 1e-9);
    }

    @Test
    void refusesWhatItCannotUse() {
        double[][] rows = series(50, 0, 13);
        Roles weighted = Roles.defaults().withWeights("tag");
        assertThatThrownBy(() -> fit(rows, row -> 1, weighted, QUICK.withEstimator("sir+mave")))
                .hasMessageContaining("'mave' cannot take weights");
        assertThatThrownBy(() -> fit(rows, row -> 7 - row, weighted, QUICK))
                .hasMessageContainingAll("row 9", "'tag'", "0 or more");
        assertThat(fit(rows, row -> row == 4 ? 100 : 1, weighted, QUICK.withEstimator("linear"))
                        .warnings())
                .anyMatch(warning -> warning.endsWith("67.1% of it all (row 5)"));
        assertThatThrownBy(() -> fit(rows, row -> 0, weighted, QUICK))
                .hasMessageContaining("every row has a weight of zero");
        assertThatThrownBy(() -> fit(
                        rows,
                        row -> row == 3 ? Double.NaN : row,
                        Roles.defaults().withTime("tag"),
                        QUICK))
                .hasMessageContainingAll("row 4", "needs a time");
        assertThatThrownBy(() -> fit(rows, row -> 1, Roles.defaults().withGroup("tag"), QUICK))
                .hasMessageContaining("only 1 group");
        assertThatThrownBy(() -> fit(rows, row -> 1, weighted.withTarget("tag"), QUICK))
                .hasMessageContaining("cannot also be the target");
    }
}
