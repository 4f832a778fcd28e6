package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Codes, flags and targets are read as people mean them, and no file names what it need not. */
class MeaningsTest {
    private final RandomGenerator random = new SplittableRandom(27);
    private final double[] x = new SplittableRandom(1).doubles(1000, -2, 2).toArray();

    @TempDir
    Path folder;

    private Path rows(String header, int count, IntFunction<List<Object>> row) throws IOException {
        return Csv.write(Files.createTempFile(folder, "rows", ".csv"), header, 0, count, row);
    }

    private Path model() {
        return folder.resolve("model.json");
    }

    private JsonNode linear(Path rows) {
        return Run.of("fit", rows, "--estimator", "linear", "--independent", "--model", model(), "--json")
                .json();
    }

    @Tag("slow")
    @Test
    void heldOutRowsTellNamesFromAmounts() throws IOException {
        double[] effects = random.doubles(50, -2, 2).toArray();
        Path rows = rows("zip,age,y", 1000, i -> {
            int zip = random.nextInt(50);
            int age = random.nextInt(18, 70);
            return List.of(10_000 + 997 * zip, age, effects[zip] + Math.sin(age / 8.0) + 0.3 * random.nextGaussian());
        });
        JsonNode fit = Run.of("fit", rows, "--model", model(), "--json").json();
        double[] predicted =
                Csv.predictions(model(), rows("zip,age", 50, zip -> List.of((10_000 + 997 * zip) + ".0", 25)));

        assertThat(fit.get("columns").findValuesAsString("type")).containsExactly("category", "number");
        assertThat(fit.get("warnings").toString()).contains("'zip'", "read as levels", "--numeric");
        for (int zip = 0; zip < 50; zip++) {
            assertThat(predicted[zip]).isCloseTo(effects[zip] + Math.sin(25 / 8.0), within(0.4));
        }
        assertThat(Run.of("fit", rows, "--numeric", "zip", "--json").json().get("features"))
                .hasSize(2);
    }

    /** The second code comes only after the lines from which a file is judged. */
    @ParameterizedTest
    @CsvSource({"42,042", "042,0042", "9007199254740992,9007199254740993"})
    void codesThatAreOneNumberStayApart(String first, String second) throws IOException {
        linear(rows("x,code,y", 400, i -> List.of(x[i], i < 300 ? first : second, x[i] + (i < 300 ? 0 : 5))));

        assertThat(Csv.predictions(model(), rows("x,code", 2, i -> List.of(0, i == 0 ? first : second))))
                .containsExactly(new double[] {0, 5}, within(0.05));
    }

    @Test
    void aPaddedAmountStaysOne() throws IOException {
        assertThat(linear(rows(
                                "x,cents,y",
                                99,
                                i -> List.of(x[i], String.format(Locale.ROOT, "%05d", 7 * i), x[i] + i)))
                        .get("features"))
                .hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"False True", "no yes", "0 1", "N Y", "FALSE yes no True"})
    void aFlagIsTheSameInEverySpelling(String spellings) throws IOException {
        List<String> fitted = List.of(spellings.split(" "));
        List<String> later = List.of("0", "1", "false", "TRUE", "No", "Yes", "0.0", "1.0");
        linear(rows("x,member,y", 200, i -> List.of(x[i], fitted.get(i % fitted.size()), x[i] + 3 * (i % 2))));

        assertThat(Csv.predictions(model(), rows("x,member", later.size(), i -> List.of(0, later.get(i)))))
                .containsExactly(new double[] {0, 3, 0, 3, 0, 3, 0, 3}, within(0.05));
    }

    @Test
    void aCodeAmongZerosAndOnesIsStillAGapInNewRows() throws IOException {
        Path rows = rows(
                "x,member,y",
                300,
                i -> List.of(x[i], i == 0 ? 9999 : i % 2, x[i] + 3 * (i % 2) + 0.1 * random.nextGaussian()));
        Run.of("fit", rows, "--independent", "--model", model(), "--json").json();
        double[] predicted = Csv.predictions(model(), rows("x,member", 2, i -> List.of(0, i == 0 ? "9999" : "")));

        assertThat(predicted[0]).isEqualTo(predicted[1]);
    }

    @Test
    void lettersThatAreNoPairsStayLevels() throws IOException {
        assertThat(linear(rows("x,state,y", 90, i -> List.of(x[i], "NFT".charAt(i % 3), x[i] + i % 3)))
                        .get("features"))
                .hasSize(3);
    }

    @Test
    void theNameOfATargetOfFewNumbersSaysWhetherTheyAreClasses() throws IOException {
        IntFunction<List<Object>> row = i -> List.of(x[i], x[i + 500], x[i] < -1 ? 10 : x[i] < 1 ? 2 : 7);
        JsonNode classes = Run.of("fit", rows("a,b,label", 200, row), "--estimator", "sir", "--json")
                .json();
        JsonNode amount = Run.of("fit", rows("a,b,stars", 200, row), "--estimator", "sir", "--json")
                .json();

        assertThat(classes.get("classes").toString()).isEqualTo("[\"2\",\"7\",\"10\"]");
        assertThat(amount.get("classes")).isEmpty();
        assertThat(amount.get("warnings").toString()).contains("read as an amount", "--categorical");
        assertThat(Run.of("fit", rows("a,b,label", 200, row), "--estimator", "sir", "--numeric", "label", "--json")
                        .json()
                        .get("classes"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"yes", "x", "1"})
    void aLastColumnOfTicksIsATarget(String tick) throws IOException {
        Path rows = rows("a,b,churned", 300, i -> List.of(x[i], x[i + 500], x[i] > 1 ? tick : ""));
        JsonNode fit = linear(rows);
        JsonNode score = Run.of("score", model(), rows, "--json").json();

        assertThat(fit.get("target").asString()).isEqualTo("churned");
        assertThat(Run.of(
                                "fit",
                                rows(
                                        "a,b,y,churned",
                                        300,
                                        i -> List.of(x[i], x[i + 500], x[i] - x[i + 500], x[i] > 1 ? tick : "")),
                                "--target",
                                "y,churned",
                                "--estimator",
                                "sir",
                                "--json")
                        .json()
                        .get("rows")
                        .asInt())
                .isEqualTo(300);
        assertThat(List.of(fit.get("rows").asInt(), score.get("rows").asInt())).containsOnly(300);
        assertThat(score.get("accuracy").asDouble()).isGreaterThan(0.95);
    }

    @Test
    void aCopyOfTheTargetIsNamedAndAGoodPredictorIsNot() throws IOException {
        JsonNode numbers = linear(rows("cause,fahrenheit,logarithm,y", 300, i -> {
            double y = 20 + 5 * x[i] + random.nextGaussian();
            return List.of(x[i], Math.round(32 + 1.8 * y), Math.log(y), y);
        }));
        JsonNode classes = linear(rows(
                "a,status,y", 300, i -> List.of(x[i], x[i] > 0 ? "gone" : "here", x[i] > 0 ? "yes" : "no")));

        assertThat(numbers.get("warnings").toString())
                .contains("\"'fahrenheit', 'logarithm' are copies of the target 'y'");
        assertThat(classes.get("warnings").toString()).contains("\"'status' is a copy", "leak");
    }

    @Test
    void wholeWeightsWithoutASignalPointToCounts() throws IOException {
        Path rows = rows("a,n,y", 40, i -> List.of(x[i], 100 + i, random.nextGaussian()));

        assertThat(Run.of("fit", rows, "--weights", "n").err()).contains("--counts");
    }

    @Test
    void predictScoresALastRowNamedTotalAndScoreKnowsWhetherItIsASum() throws IOException {
        List<String> plans = List.of("Total", "Basic", "Half");
        linear(rows("plan,x,y", 90, i -> List.of(plans.get(i % 3), x[i], x[i] + i % 3)));
        Path level = rows("plan,x,y", 3, i -> List.of(plans.get(2 - i), 0, 2 - i));
        Path sum = rows("plan,x,y", 3, i -> List.of(i < 2 ? plans.get(1 + i) : "Sum", 0, 1 + i));

        assertThat(Csv.predictions(model(), level)).containsExactly(new double[] {2, 1, 0}, within(0.05));
        assertThat(Csv.predictions(model(), sum)).hasSize(3);
        assertThat(Run.of("score", model(), level, "--json").json().get("rows").asInt())
                .isEqualTo(3);
        assertThat(Run.of("score", model(), sum, "--json").json().get("rows").asInt())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"auto", "ridge"})
    void nothingThatIsWrittenNamesAPersonOrARareLevel(String estimator) throws IOException {
        Path rows = rows(
                "x,patient,diagnosis,clinic,y",
                400,
                i -> List.of(
                        x[i],
                        "p" + random.nextInt(50) + "@example.org",
                        i < 2 ? "kuru" : i % 2 == 0 ? "flu" : "cold",
                        "Sankt Gallen",
                        x[i] + i % 2 + 0.3 * random.nextGaussian()));
        Path page = folder.resolve("report.html");
        Run run = Run.of("fit", rows, "--estimator", estimator, "--model", model(), "--report", page, "--json");

        assertThat(List.of(run.out(), Files.readString(model()), Files.readString(page)))
                .allSatisfy(text -> assertThat(text).contains("flu").doesNotContain("example.org", "kuru", "Gallen"));
    }

    @Test
    void aModelWithoutASignalHoldsNoLevel() throws IOException {
        Path rows = rows("x,doctor,y", 200, i -> List.of(x[i], "Surname" + random.nextInt(5), random.nextGaussian()));
        Run run = Run.of("fit", rows, "--model", model(), "--json");

        assertThat(run.json().get("rank").asInt()).isZero();
        assertThat(run.out() + Files.readString(model())).doesNotContain("Surname");
    }

    @Test
    void figuresRemoveOnlyTheirOwnOutdatedFiles() throws IOException {
        Path figures = folder.resolve("figures");
        IntFunction<List<Object>> row =
                i -> List.of(x[i], x[i + 500], 2 * x[i] + x[i + 500] + 0.1 * random.nextGaussian());
        Run.of("fit", rows("a,b,y", 100, row), "--estimator", "linear", "--figures", figures, "--json")
                .json();
        Files.copy(figures.resolve("effect-1-a.svg"), figures.resolve("effect-9-kept.svg"));
        Files.writeString(figures.resolve("effect-2-b.csv"), "edited");
        Run.of("fit", rows("c,d,y", 100, row), "--estimator", "linear", "--figures", figures, "--json")
                .json();

        assertThat(figures.toFile().list((any, name) -> name.startsWith("effect")))
                .containsExactlyInAnyOrder(
                        "effect-1-c.svg",
                        "effect-1-c.csv",
                        "effect-2-d.svg",
                        "effect-2-d.csv",
                        "effect-9-kept.svg",
                        "effect-2-b.csv");
    }
}
