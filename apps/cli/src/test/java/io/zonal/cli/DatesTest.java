package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Dates as predictors, and models of what comes next. The true means are known. */
@Tag("slow")
class DatesTest {
    private static final LocalDate MONDAY = LocalDate.of(2021, 1, 4);
    private static final int DAYS = 1000;

    private final RandomGenerator random = new SplittableRandom(27);

    @TempDir
    Path folder;

    private Path model() {
        return folder.resolve("model.json");
    }

    private Path days(int from, int to, String pattern, IntToDoubleFunction y) throws IOException {
        return Csv.write(
                folder.resolve(from + ".csv"),
                "date,y",
                from,
                to,
                t -> List.of(MONDAY.plusDays(t).format(DateTimeFormatter.ofPattern(pattern)), y.applyAsDouble(t)));
    }

    private double errorOfForecast(IntToDoubleFunction truth) throws IOException {
        double[] predicted = Csv.predictions(model(), days(DAYS, DAYS + 70, "yyyy-MM-dd", t -> 0));
        return Math.sqrt(IntStream.range(0, 70)
                .mapToDouble(k -> Math.pow(predicted[k] - truth.applyAsDouble(DAYS + k), 2))
                .average()
                .orElseThrow());
    }

    @ParameterizedTest
    @ValueSource(strings = {"dd/MM/yyyy", "M/d/yy", "yyyyMMdd"})
    void trendSeasonAndWeekdayGoOnInAnySpelling(String pattern) throws IOException {
        IntToDoubleFunction truth = t -> t / 100.0 + 3 * Math.sin(2 * Math.PI * t / 365.25) + (t % 7 >= 5 ? 2 : 0);
        JsonNode fit = Run.of(
                        "fit",
                        days(0, DAYS, pattern, t -> truth.applyAsDouble(t) + 0.5 * random.nextGaussian()),
                        "--model",
                        model(),
                        "--json")
                .json();

        assertThat(fit.get("features").toString())
                .contains("date (trend)", "date (time of year)", "date (weekday)=Sunday");
        assertThat(fit.get("notes").toString()).contains("its trend goes on");
        assertThat(errorOfForecast(truth)).isLessThan(0.3);
    }

    @Test
    void aTrendThatHasEndedDoesNotGoOn() throws IOException {
        IntToDoubleFunction truth = t -> Math.min(t, 350) / 50.0 + (t % 7 >= 5 ? 2 : 0);
        Run.of(
                        "fit",
                        days(0, DAYS, "yyyy-MM-dd", t -> truth.applyAsDouble(t) + 0.5 * random.nextGaussian()),
                        "--time",
                        "date",
                        "--model",
                        model(),
                        "--json")
                .json();

        assertThat(errorOfForecast(truth)).isLessThan(0.4);
    }

    /** A fit among the rows would see the last step coming. */
    @Test
    void theScoresAreThoseOfLaterRows() throws IOException {
        IntToDoubleFunction y = t -> (t >= 900 ? 10 : 0) + (t % 7 >= 5 ? 4 : 0) + 0.5 * random.nextGaussian();
        JsonNode held = Run.of("fit", days(0, DAYS, "yyyy-MM-dd", y), "--time", "date", "--json")
                .json()
                .get("heldOut");

        assertThat(held.get("rows").asInt()).isEqualTo(DAYS / 2);
        // A fifth of them miss by 10, and all by the noise.
        assertThat(held.get("rmse").asDouble()).isCloseTo(Math.sqrt(100 / 5.0 + 0.25), within(0.2));
    }

    @Test
    void theHoursCloseAtMidnight() throws IOException {
        Path rows = Csv.write(folder.resolve("rows.csv"), "pickup,x,y", 0, 600, i -> {
            int minute = random.nextInt(10 * 24 * 60);
            double x = random.nextGaussian();
            return List.of(
                    MONDAY.atStartOfDay().plusMinutes(minute),
                    x,
                    x + 2 * Math.sin(2 * Math.PI * minute / (24 * 60)) + 0.3 * random.nextGaussian());
        });
        JsonNode fit = Run.of("fit", rows, "--model", model(), "--json").json();
        LocalDateTime midnight = MONDAY.plusDays(3).atStartOfDay();
        List<LocalDateTime> times = List.of(midnight.minusSeconds(1), midnight, midnight.plusHours(6));
        double[] predicted = Csv.predictions(
                model(), Csv.write(folder.resolve("new.csv"), "x,pickup", 0, 3, i -> List.of(0, times.get(i))));

        assertThat(fit.get("curvedColumns").toString()).contains("pickup (hour)");
        assertThat(predicted[0]).isCloseTo(predicted[1], within(1e-3));
        assertThat(predicted[2] - predicted[1]).isCloseTo(2, within(0.3));
    }

    private Path walks() throws IOException {
        double[] levels = new double[3];
        return Csv.write(folder.resolve("walks.csv"), "date,a,b,y", 0, 400, t -> {
            Arrays.setAll(levels, j -> levels[j] + random.nextGaussian());
            return List.of(MONDAY.plusDays(t), levels[0], levels[1], levels[2]);
        });
    }

    @Test
    void randomWalksShowNoSignalAndTheirModelNeedsNoDate() throws IOException {
        assertThat(Run.of("fit", walks(), "--time", "date", "--model", model(), "--json")
                        .json()
                        .get("rank")
                        .asInt())
                .isZero();
        assertThat(Csv.predictions(model(), Csv.write(folder.resolve("new.csv"), "a,b", 0, 2, i -> List.of(i, i))))
                .hasSize(2);
    }

    @Test
    void aNamedEstimatorTestsTheRankOfASeriesByPermutation() throws IOException {
        JsonNode test = Run.of("fit", walks(), "--exclude", "date", "--estimator", "sir", "--json")
                .json()
                .get("tests")
                .get(0);

        assertThat(test.get("permutations").asInt()).isPositive();
        assertThat(test.get("pValue").asDouble()).isGreaterThan(0.01);
    }

    @Test
    void aFewYearsOfManyRowsShowTheirSignal() throws IOException {
        Path rows = Csv.write(folder.resolve("years.csv"), "year,a,y", 0, 360, i -> {
            double a = random.nextGaussian();
            return List.of(2015 + i % 6, a, 2 * a + 0.3 * random.nextGaussian());
        });

        assertThat(Run.of("fit", rows, "--time", "year", "--json")
                        .json()
                        .get("heldOut")
                        .get("r2")
                        .asDouble())
                .isGreaterThan(0.95);
    }

    @Test
    void aSeriesThatBeginsLateOrIsExcludedIsJudgedOnBlocks() throws IOException {
        Path late = days(0, 200, "yyyy-MM-dd", t -> Math.max(0, t - 120));
        JsonNode fit = Run.of("fit", late, "--time", "date", "--estimator", "linear", "--model", model(), "--json")
                .json();
        JsonNode excluded = Run.of(
                        "fit",
                        walks(),
                        "--time",
                        "date",
                        "--exclude",
                        "date",
                        "--estimator",
                        "linear",
                        "--model",
                        model(),
                        "--json")
                .json();

        assertThat(List.of(fit, excluded))
                .allMatch(each ->
                        each.has("heldOut") && !each.get("notes").toString().contains("later half"));
        assertThat(excluded.get("features")).hasSize(2);
    }

    @Test
    void aDateThatCouldBeEitherIsNeverGuessed() throws IOException {
        Run.of(
                        "fit",
                        Csv.write(
                                folder.resolve("open.csv"),
                                "date,y",
                                0,
                                60,
                                i -> List.of((1 + i % 12) + "/" + (1 + i / 12) + "/2024", i)))
                .assertRefused("'date'", "whether the day or the month comes first");

        Run.of("fit", days(0, 100, "yy-MM-dd", t -> t)).assertRefused("whether the day or the year comes first");

        Run.of("fit", days(0, 100, "yyyy-MM-dd", t -> t), "--estimator", "linear", "--model", model(), "--json")
                .json();
        List<String> cells = List.of("3/4/2021", "15/3/2021", "2021-03-15");
        Run run = Run.of(
                "predict",
                model(),
                Csv.write(folder.resolve("new.csv"), "date,note", 0, 3, i -> List.of(cells.get(i), "a")));
        List<String> lines = run.out().lines().toList();

        assertThat(run.err()).contains("1 of 3 rows could not be scored", "'3/4/2021' does not show");
        assertThat(lines.get(2)).isEqualTo(lines.get(3));
        assertThat(Double.parseDouble(lines.get(3))).isCloseTo(70, within(1.0));
    }
}
