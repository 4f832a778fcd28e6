package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The flags and the command that say how far a fit can be trusted. */
class TrustCommandsTest {

    @TempDir
    Path folder;

    /** Writes 200 rows in which cost is 2 dose - age, and a little noise. */
    private Path table(String name, UnaryOperator<List<String>> change) throws IOException {
        RandomGenerator random = new SplittableRandom(1);
        List<String> lines = new ArrayList<>(List.of("id,dose,age,site,cost"));
        for (int i = 0; i < 200; i++) {
            double dose = random.nextInt(1000) / 100.0;
            int age = 20 + random.nextInt(10);
            List<String> cells = List.of(
                    "=p" + i,
                    "" + dose,
                    "" + age,
                    i % 2 == 0 ? "a" : "b",
                    "" + (2 * dose - age + random.nextGaussian() / 4));
            lines.add(String.join(",", change.apply(new ArrayList<>(cells))));
        }
        return Files.write(folder.resolve(name), lines);
    }

    private static UnaryOperator<List<String>> with(String rows, int column, String cell) {
        return cells -> {
            if (cells.get(0).matches("=p(" + rows + ")")) {
                cells.set(column, cell);
            }
            return cells;
        };
    }

    private Path model(Path table, Object... flags) {
        Path model = folder.resolve("model.json");
        Run.of(Stream.concat(
                                Stream.of("fit", table, "--estimator", "linear", "--model", model, "--json"),
                                Arrays.stream(flags))
                        .toArray())
                .json();
        return model;
    }

    @Test
    void leadsWithTheColumnsThatMatter() throws IOException {
        Path table = table("rows.csv", cells -> cells);
        assertThat(Run.of("fit", table, "--fdr", "0.01").out().lines().limit(5))
                .contains(
                        "At a false discovery rate of 1%, what matters is dose and age.",
                        "Predicted cost rises with dose (+18.9).", "Predicted cost falls with age (-9).");
        JsonNode columns = Run.of("fit", table, "--estimator", "sir", "--fdr", "0.01", "--json")
                .json()
                .get("columns");
        assertThat(columns.valueStream().map(column -> column.path("selected").asString("-")))
                .containsExactly("-", "true", "true", "false", "-");
        assertThat(columns.get(1).propertyNames()).contains("importance", "standardError", "pValue", "trend");
        Run.of("fit", table, "--fdr", "10").assertRefused("between 0 and 1");
    }

    @Test
    void namesCodesAndFarCellsByColumnAndLine() throws IOException {
        assertThat(Run.of("fit", table("codes.csv", with("3|50", 1, "-999.0")), "--estimator", "sir")
                        .err())
                .contains("-999 in 2 cells of 'dose' (lines 5, 52)", "--na-values");
        assertThat(Run.of("fit", table("slip.csv", with("7", 2, "250")), "--estimator", "sir")
                        .err())
                .contains("'age' is 250 (line 9)");
        assertThat(Run.of("fit", table("wild.csv", with("7", 4, "123456"))).err())
                .contains("123456 (line 9)");
        assertThat(Run.of("fit", table("clean.csv", cells -> cells), "--exclude", "id")
                        .err())
                .isEmpty();
    }

    @Test
    void declaredCodesAreGapsInTheFitAndForTheModel() throws IOException {
        Path gaps = table(
                "gaps.csv",
                cells -> with("9", 4, "").apply(with("3|50|60|70", 1, "").apply(cells)));
        Path codes = table(
                "codes.csv",
                cells -> with("9", 4, "-999")
                        .apply(with("3|50", 1, "-999.0")
                                .apply(with("60|70", 1, "lost").apply(cells))));
        String expected =
                Run.of("predict", model(gaps, "--missing", "fill"), gaps).out();
        assertThat(Run.of("predict", model(codes, "--missing", "fill", "--na-values", "-999,lost"), codes)
                        .out())
                .isEqualTo(expected)
                .hasLineCount(201);
    }

    @Test
    void predictKeepsColumnsAndMarksRowsOutsideTheRange() throws IOException {
        Path model = model(table("rows.csv", cells -> cells));
        Path rows = Files.writeString(
                folder.resolve("new.csv"), "id,dose,age,site\n=x,5,25,a\n007,50,25,c\n\"p, q\",,25,a\n");
        Run run = Run.of("predict", model, rows, "--keep", "id", "--interval", "0.9", "--outside");
        List<String> lines = run.out().lines().toList();
        assertThat(lines.get(0)).isEqualTo("id,prediction,lower,upper,outside");
        assertThat(lines.get(1)).startsWith("'=x,").endsWith(",");
        assertThat(lines.get(2)).startsWith("007,").endsWith(",dose|site");
        assertThat(lines.get(3)).isEqualTo("\"p, q\",,,,");
        // The noise has a standard deviation of a quarter.
        assertThat(Double.parseDouble(lines.get(1).split(",", -1)[2])).isCloseTo(-15 - 1.645 / 4, within(0.2));
        assertThat(Double.parseDouble(lines.get(1).split(",", -1)[3])).isCloseTo(-15 + 1.645 / 4, within(0.2));
        Run plain = Run.of("predict", model, rows);
        assertThat(plain.out()).startsWith("prediction\n");
        assertThat(plain.err()).contains("1 row lies outside the training range", "1 in 'dose'", "line 3");
        Run.of("predict", model, rows, "--keep", "ID").assertRefused("did you mean 'id'");
        Run.of("predict", model, rows, "--interval", "90").assertRefused("between 0 and 1");
        Run.of("predict", model, rows, "--interval", "0.9999").assertRefused("at most 0.9");
    }

    @Test
    void scoreMeasuresWhatPredictGives() throws IOException {
        Path model = model(table("rows.csv", cells -> cells));
        Path rows = Files.writeString(
                folder.resolve("new.csv"), "cost,dose,age,site,w\n-14,5,25,a,3\n-20,2,22,b,1\n,3,23,a,1\n");
        double[] errors = Run.of("predict", model, rows)
                .out()
                .lines()
                .skip(1)
                .limit(2)
                .mapToDouble(Double::parseDouble)
                .toArray();
        Vectors.addScaled(errors, -1, new double[] {-14, -20});
        JsonNode score = Run.of("score", model, rows, "--json").json();
        assertThat(score.get("rows").asInt()).isEqualTo(2);
        assertThat(score.get("r2").asDouble()).isCloseTo(1 - Vectors.dot(errors, errors) / 18, within(1e-12));
        assertThat(score.get("warnings").toString()).contains("lack the target");
        assertThat(Run.of("score", model, rows, "--weights", "w", "--json")
                        .json()
                        .get("rmse")
                        .asDouble())
                .isCloseTo(Math.hypot(Math.sqrt(3) * errors[0], errors[1]) / 2, within(1e-12));
        Run.of("score", model, Files.writeString(rows, "dose,age,site\n5,25,a\n"))
                .assertRefused("no column 'cost'");
    }

    @Test
    void classesGetASetOfPlausibleOnesAndACalibration() throws IOException {
        RandomGenerator random = new SplittableRandom(2);
        Path table = table("rows.csv", cells -> {
            cells.set(4, Double.parseDouble(cells.get(1)) + 2 * random.nextGaussian() > 5 ? "high" : "low");
            return cells;
        });
        Path model = model(table, "--figures", folder.resolve("figures"));
        Path rows = Files.writeString(
                folder.resolve("new.csv"), "dose,age,site,cost\n0.1,25,a,low\n5.4,25,a,mid\n9.9,25,a,high\n");
        assertThat(Run.of("predict", model, rows, "--interval", "0.95")
                        .out()
                        .lines()
                        .map(line -> line.replaceFirst(".*,", "").replace("low|high", "high|low")))
                .containsExactly("plausible", "low", "high|low", "high");
        assertThat(Run.of("score", model, rows).out()).contains("accuracy 0.667");
        assertThat(folder.resolve("figures/calibration.svg")).content().contains("cost = low");
    }

    @Test
    void everyFigureHasItsNumbers() throws IOException {
        Path figures = folder.resolve("new/figures");
        model(table("rows.csv", cells -> cells), "--figures", figures);
        for (String name : List.of(
                "importance",
                "effect-1-dose",
                "effect-3-site",
                "predicted",
                "residuals",
                "link-1",
                "loadings-1",
                "spectrum")) {
            assertThat(figures.resolve(name + ".svg")).content().startsWith("<svg");
            assertThat(Files.readAllLines(figures.resolve(name + ".csv"))).hasSizeGreaterThan(2);
        }
        List<double[]> curve = Files.readAllLines(figures.resolve("effect-1-dose.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .map(cells -> new double[] {Double.parseDouble(cells[0]), Double.parseDouble(cells[2])})
                .toList();
        assertThat(curve).allSatisfy(point -> assertThat(point[1]).isCloseTo(2 * point[0] - 24.5, within(0.6)));
        Run.of("fit", folder.resolve("rows.csv"), "--figures", folder.resolve("rows.csv"))
                .assertRefused("not a folder");
    }

    @Test
    void timesMayBeDatesUnlessTheirOrderIsOpen() throws IOException {
        Function<String, UnaryOperator<List<String>>> dated = pattern -> cells -> {
            int day = Integer.parseInt(cells.get(0).substring(2));
            cells.set(
                    0,
                    LocalDate.of(2020, 1, 1)
                            .plusDays(3L * day)
                            .format(DateTimeFormatter.ofPattern(pattern, Locale.ROOT)));
            return cells;
        };
        Function<Path, JsonNode> heldOut =
                table -> Run.of("fit", table, "--time", "id", "--estimator", "linear", "--rank", "auto", "--json")
                        .json()
                        .get("heldOut");
        JsonNode expected = heldOut.apply(table("iso.csv", dated.apply("yyyy-MM-dd")));
        assertThat(heldOut.apply(table("us.csv", dated.apply("M/d/yyyy")))).isEqualTo(expected);
        assertThat(heldOut.apply(table("eu.csv", dated.apply("dd/MM/yy")))).isEqualTo(expected);
        Run.of("fit", table("open.csv", dated.apply("M/e/yyyy")), "--time", "id")
                .assertRefused("day or the month");
        Run.of("fit", table("words.csv", cells -> cells), "--time", "id").assertRefused("line 2", "is no date");
    }

    /** The model has a scale of the noise, and a code for gaps. The expected values were worked out from the formulas in the manual. */
    @Test
    void aModelOfVersion3GivesTheIntervalsThatItsFormatSays() throws IOException {
        Path stored = Path.of("src/test/resources/model-v3");
        Function<String, double[]> numbers = csv -> csv.lines()
                .skip(1)
                .flatMap(line -> Arrays.stream(line.split(",", -1)))
                .mapToDouble(Double::parseDouble)
                .toArray();
        Run run = Run.of("predict", stored.resolve("model.json"), stored.resolve("rows.csv"), "--interval", "0.9");
        assertThat(numbers.apply(run.out()))
                .containsExactly(numbers.apply(Files.readString(stored.resolve("predict.csv"))), within(1e-10));
        assertThat(run.err()).contains("1 in 'age'", "line 5");
    }

    @Test
    void anOlderModelSaysWhatItLacks() {
        Path older = Path.of("src/test/resources/released/47272b0/curved");
        Run.of("predict", older.resolve("model.json"), older.resolve("rows.csv"), "--interval", "0.9")
                .assertRefused("older format");
        Run.of("predict", older.resolve("model.json"), older.resolve("rows.csv"), "--outside")
                .assertRefused("older format");
    }
}
