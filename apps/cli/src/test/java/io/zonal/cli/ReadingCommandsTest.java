package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Reads, explains and exports the model of the worked example. What the exports compute is checked by .ci/check_exports.py. */
class ReadingCommandsTest {
    private static final Path LOANS = Path.of("../../examples/tables/loans.csv");
    private static final Path LATER = LOANS.resolveSibling("later-loans.csv");

    @TempDir
    static Path folder;

    private static Path model;
    private static String printed;

    @BeforeAll
    static void fit() {
        model = folder.resolve("loans.json");
        printed = Run.of(
                        "fit",
                        LOANS,
                        "--positive",
                        "defaulted",
                        "--exclude",
                        "region",
                        "--monotone",
                        "debt:up,income:down",
                        "--model",
                        model)
                .out();
    }

    private static List<List<String>> cells(Run run) {
        assertThat(run.exit()).as(run.err()).isZero();
        return run.out().lines().map(Splitter.on(',')::splitToList).toList();
    }

    @Test
    void theFitFillsOneScreenAndStatesTheConstraintsAndTheGap() {
        assertThat(printed.lines().count()).isLessThan(26);
        assertThat(printed)
                .contains(
                        "never falls with debt, and never rises with income.",
                        "highest for 'rents' and lowest for 'owns'")
                .containsPattern("A gap in income takes the chance of outcome = defaulted from 0\\.2\\d* to 0\\.[34]")
                .doesNotContain("candidate", "+-");
    }

    @Test
    void showGivesTheSlopeOfTheLaw() {
        JsonNode shown = Run.of("show", model, "--json").json();
        JsonNode debt = shown.get("columns").get(1);
        List<JsonNode> entries = debt.get("entries")
                .valueStream()
                .filter(entry -> entry.get("kind").asString().equals("value"))
                .toList();
        JsonNode last = entries.get(entries.size() - 1);
        assertThat(shown.get("scale").asString()).isEqualTo("logit");
        assertThat(debt.get("monotone").asString()).isEqualTo("up");
        assertThat((last.get("points").get(0).asDouble()
                                - entries.get(0).get("points").get(0).asDouble())
                        / last.get("value").asDouble())
                .isCloseTo(0.05, within(0.012));
        assertThat(Run.of("show", model).out())
                .contains("'rents'", "a gap", "The chance of outcome = defaulted is 1 / (1 + exp(-score)).");
    }

    @Test
    void aLogLinkGivesRelativities() throws IOException {
        RandomGenerator random = new SplittableRandom(1);
        Path rates = Csv.write(folder.resolve("rates.csv"), "zone,years,claims", 0, 600, i -> {
            double years = random.nextDouble(1, 3);
            return List.of("zone" + i % 2, years, Math.round(years * (i % 2 == 0 ? 100 : 150)));
        });
        Path saved = folder.resolve("rates.json");
        Run.of("fit", rates, "--exposure", "years", "--family", "poisson", "--model", saved, "--json")
                .json();
        // A typical row has the geometric mean of the two rates.
        assertThat(Run.of("show", saved).out())
                .containsPattern("'zone0' .* -18%")
                .containsPattern("'zone1' .* \\+2[23]%")
                .contains("exp(score) times years");
    }

    @Test
    void theBestThresholdMakesTheErrorsThatScoreCounted() {
        JsonNode best = Run.of("score", model, LATER, "--costs", "1,4", "--json")
                .json()
                .get("costs")
                .get("best");
        List<List<String>> rows = cells(Run.of(
                "predict",
                model,
                LATER,
                "--keep",
                "outcome",
                "--threshold",
                best.get("threshold").asDouble()));
        assertThat(best.get("threshold").asDouble()).isCloseTo(0.2, within(0.07));
        assertThat(rows.stream()
                        .filter(row -> row.subList(0, 2).equals(List.of("repaid", "defaulted")))
                        .count())
                .isEqualTo(best.get("falsePositives").asLong());
        assertThat(rows.stream()
                        .filter(row -> row.subList(0, 2).equals(List.of("defaulted", "repaid")))
                        .count())
                .isEqualTo(best.get("falseNegatives").asLong());
    }

    @Test
    void partsAndReasonsAreAboutThePositiveClass() throws IOException {
        Path applicant = Files.writeString(
                folder.resolve("one.csv"), "income,debt,years_in_job,late_payments,home\n,55,12,0,owns\n");
        for (String positive : List.of("defaulted", "repaid")) {
            List<List<String>> rows =
                    cells(Run.of("predict", model, applicant, "--explain", "--reasons", 2, "--positive", positive));
            Function<String, String> cell = name -> rows.get(1).get(rows.get(0).indexOf(name));
            double chance = Double.parseDouble(cell.apply("p(" + positive + ")"));
            assertThat(rows.get(0).subList(3, 7)).containsExactly("score", "base", "part(income)", "part(debt)");
            assertThat(rows.get(1).subList(4, 10).stream()
                            .mapToDouble(Double::parseDouble)
                            .sum())
                    .isCloseTo(Math.log(chance / (1 - chance)), within(1e-9));
            assertThat(cell.apply("reason1"))
                    .startsWith(positive.equals("repaid") ? "years_in_job = 12 (+" : "debt = 55 (+");
            assertThat(cell.apply("reason2").startsWith("income is missing (+"))
                    .isEqualTo(positive.equals("defaulted"));
        }
    }

    @Test
    void flagsThatMakeNoSenseAreRefused() {
        Run.of("predict", model, LATER, "--threshold", 20).assertRefused("from 0 to 1");
        Run.of("predict", model, LATER, "--reasons", 0).assertRefused("at least 1");
        Run.of("predict", model, LATER, "--positive", "bad").assertRefused("'bad'", "defaulted");
        Run.of("score", model, LATER, "--costs", "5").assertRefused("two numbers");
        Run.of("export", model, "--to", "xlsx").assertRefused("--out");
        Run.of("export", model, "--to", "python", "--table", "t").assertRefused("--to sql");
        Run.of("export", model, "--to", "sql", "--out", model).assertRefused("loans.json");
    }

    @Test
    void anOlderFormatIsRefusedWithTheAdviceToFitAgain() throws IOException {
        Path older = Releases.foldersWith("intervals.csv").findFirst().orElseThrow();
        Run.of("show", older.resolve("model.json")).assertRefused("fit it again");
        Run.of("export", older.resolve("model.json"), "--to", "sql").assertRefused("fit it again");
        Run.of("predict", older.resolve("model.json"), older.resolve("rows.csv"), "--explain")
                .assertRefused("fit it again");
    }

    @Test
    void sentencesPassOverRareLevelsAndSmallTurns() throws IOException {
        RandomGenerator random = new SplittableRandom(1);
        Path rows = Csv.write(folder.resolve("turns.csv"), "x,z,site,y", 0, 1200, i -> {
            double x = random.nextDouble(0, 4);
            double z = random.nextDouble(-1, 1);
            int site = i % 200 == 0 ? 3 : i % 3;
            return List.of(x, z, "site" + site, (x - 3) * (x - 3) + 3 * z * z + 2 * site + 0.1 * random.nextGaussian());
        });
        assertThat(Run.of("fit", rows).out())
                .contains(
                        "mostly falls with x (-7.",
                        "goes up and down along z (by 2.",
                        "highest for 'site2' and lowest for 'site0' of the common levels");
    }
}
