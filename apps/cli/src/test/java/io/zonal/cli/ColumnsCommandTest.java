package io.zonal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What the command line makes of a file's columns. */
class ColumnsCommandTest {
    private static final int ROWS = 400;

    @TempDir
    Path folder;

    /** Writes a target of 2 a, with some further columns between them. */
    private Path table(String names, IntFunction<Object> cells) throws IOException {
        return Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, ROWS)
                        .mapToObj(i ->
                                Math.sin(i) + "," + cells.apply(i) + "," + (2 * Math.sin(i) + Math.cos(7.0 * i) / 50))
                        .collect(joining("\n", "a," + names + ",y\n", "\n")));
    }

    private static Run fit(Path file, Object... flags) {
        return Run.of(Stream.concat(Stream.of("fit", file, "--estimator", "linear"), Arrays.stream(flags))
                .toArray());
    }

    private static List<String> listed(JsonNode fit, String key) {
        return fit.get("columns")
                .valueStream()
                .map(column -> column.get(key).asString())
                .toList();
    }

    private static List<String> features(Run run) {
        return run.json().get("features").valueStream().map(JsonNode::asString).toList();
    }

    private Path mixed() throws IOException {
        return table(
                "id,name,day,site,dose,note,one",
                i -> i + ",name" + i + ",2024-01-" + (10 + i % 20) + ","
                        + List.of("east", "north", "south", "").get(i % 4) + "," + i % 3 + "," + (i < 5 ? i : "NA")
                        + ",1");
    }

    @Test
    void everyColumnHasItsRoleAndItsGaps() throws IOException {
        Run run = fit(mixed(), "--exclude", "dose", "--missing", "fill", "--json");

        assertThat(listed(run.json(), "name"))
                .containsExactly(
                        "a", "id", "name", "day", "day (trend)", "day (weekday)", "site", "dose", "note", "one", "y");
        assertThat(listed(run.json(), "role"))
                .containsExactly(
                        "predictor",
                        "identifier",
                        "identifier",
                        "date",
                        "predictor",
                        "predictor",
                        "predictor",
                        "excluded",
                        "empty",
                        "constant",
                        "target");
        assertThat(listed(run.json(), "missing"))
                .containsExactly("0", "0", "0", "0", "0", "0", "100", "0", "395", "0", "0");
        assertThat(features(run))
                .startsWith("a", "day (trend)", "day (weekday)=Tuesday")
                .endsWith("day (weekday)=Sunday", "site=north", "site=south", "note", "one");
        assertThat(run.err())
                .contains("'id' identifies rows, so it was set aside; --features can name it", "100 in 'site'");
    }

    @Test
    void aNamedEstimatorDropsRowsAndSaysHowToKeepThem() throws IOException {
        Run run = fit(mixed(), "--json");

        assertThat(run.json().get("rows").asInt()).isEqualTo(300);
        assertThat(run.err()).contains("dropped 100 of 400 rows for missing values (100 in 'site')", "--missing fill");
    }

    @Test
    void flagsChooseColumns() throws IOException {
        assertThat(features(fit(mixed(), "--features", "dose,id", "--json"))).containsExactly("id", "dose");
        assertThat(features(fit(mixed(), "--features", "a,dose", "--categorical", "dose", "--json")))
                .containsExactly("a", "dose=1", "dose=2");
        fit(mixed(), "--exclude", "Dsoe").assertRefused("did you mean 'dose'");
        fit(mixed(), "--sheet", "one").assertRefused("does not apply to text", "--sheet");
    }

    @Test
    void theTextAndTheReportSpeakOfColumns() throws IOException {
        Path page = folder.resolve("fit.html");

        String text = fit(mixed(), "--missing", "fill", "--report", page).out();

        assertThat(text)
                .contains("400 rows of 5 predictors", "site (3 of 4 levels)")
                .doesNotContain("site=");
        assertThat(Files.readString(page).replaceFirst("data-model=\"[^\"]*", ""))
                .contains("north", "(missing)")
                .doesNotContain("site=");
    }

    @Test
    void predictNeedsOnlyTheColumnsThatAreUsed() throws IOException {
        Path model = folder.resolve("model.json");
        fit(mixed(), "--missing", "fill", "--exclude", "day", "--model", model, "--json")
                .json();

        Run run = Run.of(
                "predict", model, Files.writeString(folder.resolve("new.csv"), "site,dose,a\nwest,1,0.5\n,,0.25\n"));

        assertThat(run.out().lines().skip(1).mapToDouble(Double::parseDouble).toArray())
                .containsExactly(new double[] {1, 0.5}, within(0.02));
        assertThat(run.err()).contains("under three rows, such as 'west'", "1 in 'dose'");
        Run.of("predict", model, Files.writeString(folder.resolve("new.csv"), "dose,a\n1,0.5\n"))
                .assertRefused("needs site");
    }

    /** In the second, the words come only after the lines from which the file's form is guessed. */
    @ParameterizedTest
    @ValueSource(ints = {0, 300})
    void ticketsAreSetAsideWhereverTheirWordsStand(int firstWord) throws IOException {
        Run run = fit(
                table("ticket,b", i -> (i >= firstWord && i % 3 == 0 ? "PC " : "") + (1000 + i) + "," + i % 5),
                "--json");

        assertThat(features(run)).containsExactly("a", "b");
        assertThat(run.err()).contains("'ticket' mixes words and numbers");
    }

    @Test
    void aShortScaleWithAWordIsLevels() throws IOException {
        Run run = fit(table("children", i -> i % 4 == 3 ? "3+" : i % 4), "--json");

        assertThat(features(run)).containsExactly("a", "children=1", "children=2", "children=3+");
        assertThat(run.err()).contains("'children' has words among its numbers");
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 350})
    void aStrayWordAmongNumbersIsAnError(int row) throws IOException {
        fit(table("b", i -> i == row ? "1o" : i % 50)).assertRefused("line " + (row + 2), "column 'b'", "'1o'");
        fit(table("b", i -> i >= row && i % 3 == row % 3 ? "refused" : i % 50))
                .assertRefused("line " + (row + 2), "'refused'");
    }

    private List<String> predictions(Path model, String text) throws IOException {
        Run run = Run.of("predict", model, Files.writeString(folder.resolve("new.csv"), text));
        assertThat(run.exit()).as(run.err()).isZero();
        return run.out().lines().skip(1).toList();
    }

    @Test
    void aModelReadsNewRowsAsItReadItsOwn() throws IOException {
        Path rows = Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, 40)
                        .mapToObj(i -> "1.%03d,5 kg;%s;%d,5 \u20ac"
                                .formatted(
                                        20 * i, i % 3 == 0 ? "East" : "West", 20 * i + (i % 3 == 0 ? 200 : 0) + i % 2))
                        .collect(joining("\n", "mass;bank;price\n", "\n")));
        Path model = folder.resolve("model.json");
        assertThat(fit(rows, "--model", model).err()).contains("in 'mass', '1.000,5 kg' as 1000.5");

        List<String> expected = predictions(model, "mass,bank\n1200,East\n");
        assertThat(Double.parseDouble(expected.get(0))).isCloseTo(400.5, within(5.0));
        assertThat(predictions(model, "mass;bank\n1.200 kg;EAST\n")).isEqualTo(expected);
        assertThat(predictions(model, "Mass,Bank,other\n\"1,200\",east,0.5\n")).isEqualTo(expected);
        assertThat(predictions(model, "mass;bank\n1.200 lb;East\n")).containsExactly("\"\"");
        assertThat(Run.of("score", model, rows, "--json").json().get("r2").asDouble())
                .isGreaterThan(0.99);
    }

    @Test
    void namesThatAreNumbersAreNoRowToPredict() throws IOException {
        Path rows = Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, 40)
                        .mapToObj(i -> i + "," + i % 7 + "," + (i + i % 7 + i % 2))
                        .collect(joining("\n", "450,500,y\n", "\n")));
        Path model = folder.resolve("model.json");
        assertThat(fit(rows, "--model", model).exit()).isZero();
        assertThat(predictions(model, "500,450\n3,20\n")).hasSize(1).isEqualTo(predictions(model, "20,3\n"));
    }

    @Test
    void aModelRemembersCommasAndPercentSignsAndKeepsEveryNewRow() throws IOException {
        Path rows = Files.writeString(
                folder.resolve("rows.csv"),
                IntStream.range(0, 60)
                        .mapToObj(i -> List.of("Good", "Average", "Poor").get(i % 3) + "\t" + i % 7 + ",5\t" + i + "%\t"
                                + (i + i % 7 + i % 2))
                        .collect(joining("\n", "grade\ta\tshare\ty\n", "\n")));
        Path model = folder.resolve("model.json");
        assertThat(fit(rows, "--model", model).exit()).isZero();
        assertThat(predictions(model, "grade\ta\tshare\nAverage\t2,345\t9%\n"))
                .hasSize(1)
                .isEqualTo(predictions(model, "grade,a,share\nAverage,2.3450,9\n"));
        assertThat(Run.of("predict", model, folder.resolve("new.csv")).err()).contains("48 means 48% (1 in 'share')");
    }
}
