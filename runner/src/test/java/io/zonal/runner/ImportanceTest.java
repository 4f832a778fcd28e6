package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.explain.Trend;
import io.zonal.tables.Columns;
import io.zonal.tables.TrainingData;
import io.zonal.tables.Whitening;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class ImportanceTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final int ROWS = 800;

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static double[] each(IntToDoubleFunction value) {
        return IntStream.range(0, ROWS).mapToDouble(value).toArray();
    }

    private static Importance of(Fit fit, String column) {
        return fit.importances().stream()
                .filter(importance -> importance.columns().contains(column))
                .findFirst()
                .orElseThrow();
    }

    /** y = 2 a - b + 1.5 [site is east] + noise, where 'proxy' has a correlation of 0.8 with a, and 'twin' one of 0.995 with b. */
    @Test
    void findsWhatOnlyEachColumnAccountsFor() {
        RandomGenerator random = new SplittableRandom(1);
        double[] a = Vectors.gaussian(ROWS, random);
        double[] b = Vectors.gaussian(ROWS, random);
        String[] site = random.ints(ROWS, 0, 3)
                .mapToObj(List.of("east", "north", "west")::get)
                .toArray(String[]::new);
        Columns columns = Columns.builder()
                .numbers("a", a)
                .numbers("proxy", each(i -> 0.8 * a[i] + 0.6 * random.nextGaussian()))
                .numbers("b", b)
                .numbers("twin", each(i -> b[i] + 0.1 * random.nextGaussian()))
                .text("site", site)
                .numbers(
                        "y",
                        each(i -> 2 * a[i] - b[i] + (site[i].equals("east") ? 1.5 : 0) + 0.5 * random.nextGaussian()))
                .build();
        Fit fit = ZONAL.fit(
                TrainingData.of(columns, "y"),
                FitOptions.defaults().withSpectrum(0).withFalseDiscoveryRate(0.01));
        double variance = 4 + 1 + 0.5 + 0.25;
        assertThat(of(fit, "a").value()).isCloseTo(4 * 0.36 / variance, within(0.04));
        assertThat(of(fit, "twin").value()).isCloseTo(1 / variance, within(0.04));
        assertThat(of(fit, "site").value()).isCloseTo(0.5 / variance, within(0.02));
        assertThat(of(fit, "a").standardError()).isBetween(0.005, 0.03);
        assertThat(fit.importances().stream().filter(Importance::isSelected).map(Importance::columns))
                .containsExactly(List.of("a"), List.of("b", "twin"), List.of("site"));

        ColumnEffect ofA = of(fit, "a").effect().orElseThrow();
        int last = ofA.values().length - 1;
        assertThat((ofA.means().get(0, last) - ofA.means().get(0, 0)) / (ofA.values()[last] - ofA.values()[0]))
                .isCloseTo(2, within(0.1));
        assertThat(ofA.trend()).isEqualTo(Trend.RISES);
        assertThat(of(fit, "b").effect().orElseThrow().trend()).isEqualTo(Trend.FALLS);
        ColumnEffect ofSite = of(fit, "site").effect().orElseThrow();
        assertThat(ofSite.levels()).containsExactly("east", "north", "west");
        assertThat(ofSite.means().get(0, 0) - ofSite.means().get(0, 2)).isCloseTo(1.5, within(0.15));
        // A level's mean has a standard error of about 0.5 / sqrt(800 / 3).
        assertThat(ofSite.standardErrors().get(0, 0)).isBetween(0.01, 0.09);
    }

    @Test
    void tellsATurnFromAnInteractionAndJoinsATotalWithItsParts() {
        RandomGenerator random = new SplittableRandom(2);
        double[][] x =
                Stream.generate(() -> Vectors.gaussian(ROWS, random)).limit(6).toArray(double[][]::new);
        Columns.Builder columns = Columns.builder();
        IntStream.range(0, 6).forEach(j -> columns.numbers("x" + j, x[j]));
        columns.numbers("total", each(i -> x[3][i] + x[4][i] + x[5][i] + 0.03 * random.nextGaussian()))
                .numbers("y", each(i -> x[0][i] * x[0][i] + 2 * x[1][i] * x[2][i] + 0.2 * random.nextGaussian()));
        Fit fit = ZONAL.fit(
                TrainingData.of(columns.build(), "y"),
                FitOptions.defaults().withSpectrum(0).withWhitening(Whitening.OFF));
        assertThat(of(fit, "x0").effect().orElseThrow().trend()).isEqualTo(Trend.TURNS);
        assertThat(of(fit, "x1").effect().orElseThrow().trend()).isEqualTo(Trend.INTERACTS);
        assertThat(of(fit, "total").columns()).containsExactly("x3", "x4", "x5", "total");
    }

    @Test
    void intervalsAreWiderWhereTheNoiseIsGreaterAndSurviveSaving() {
        RandomGenerator random = new SplittableRandom(3);
        IntFunction<Matrix> draw = rows -> Matrix.ofRows(Stream.generate(() -> Vectors.gaussian(4, random))
                .limit(rows)
                .map(g -> new double[] {g[0], g[1], g[2], 2 * g[0] + Math.exp(g[1]) * g[3]})
                .toArray(double[][]::new));
        Function<Matrix, Columns> columns = rows -> Columns.builder()
                .numbers("a", rows.column(0))
                .numbers("b", rows.column(1))
                .numbers("c", rows.column(2))
                .numbers("y", rows.column(3))
                .build();
        Model model = ZONAL.fit(
                        TrainingData.of(columns.apply(draw.apply(2000)), "y"),
                        FitOptions.defaults().withSpectrum(0))
                .model();
        Matrix fresh = draw.apply(4000);
        List<Prediction> predicted =
                Model.fromJson(model.toJson()).predict(columns.apply(fresh)).rows();
        ToDoubleFunction<IntPredicate> coverage = among -> IntStream.range(0, fresh.rows())
                .filter(among)
                .mapToDouble(i -> {
                    double[] ends = predicted.get(i).interval(0.9);
                    return ends[0] <= fresh.get(i, 3) && fresh.get(i, 3) <= ends[1] ? 1 : 0;
                })
                .average()
                .orElseThrow();
        assertThat(coverage.applyAsDouble(i -> true)).isBetween(0.87, 0.94);
        assertThat(coverage.applyAsDouble(i -> fresh.get(i, 1) > 0.67)).isBetween(0.83, 0.96);
        assertThat(predicted.get(0).interval(0.9))
                .isEqualTo(model.predict(columns.apply(fresh)).rows().get(0).interval(0.9));
    }
}
