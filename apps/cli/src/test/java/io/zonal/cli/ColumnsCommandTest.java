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
                .containsExactly("a", "id", "name", "day", "site", "dose", "note", "one", "y");
        assertThat(listed(run.json(), "role"))
                .containsExactly(
                        "predictor",
                        "identifier",
                        "identifier",
                        "date",
                        "predictor",
                        "excluded",
                        "empty",
                        "constant",
                        "target");
        assertThat(listed(run.json(), "missing")).containsExactly("0", "0", "0", "0", "100", "0", "395", "0", "0");
        assertThat(features(run)).containsExactly("a", "site=north", "site=south", "note", "one");
        assertThat(run.err())
                .contains(
                        "'id' identifies rows, so it was set aside; --features can name it",
                        "'day' holds dates",
                        "100 in 'site'");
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
                .contains("400 rows of 3 predictors", "site (3 of 4 levels)")
                .doesNotContain("site=");
        assertThat(page).content().contains("north", "(missing)").doesNotContain("site=");
    }

    @Test
    void predictNeedsOnlyTheColumnsThatAreUsed() throws IOException {
        Path model = folder.resolve("model.json");
        fit(mixed(), "--missing", "fill", "--model", model, "--json").json();

        Run run = Run.of(
                "predict", model, Files.writeString(folder.resolve("new.csv"), "site,dose,a\nwest,1,0.5\n,,0.25\n"));

        assertThat(run.out().lines().skip(1).mapToDouble(Double::parseDouble).toArray())
                .containsExactly(new double[] {1, 0.5}, within(0.02));
        assertThat(run.err()).contains("never saw, such as 'west'", "1 in 'dose'");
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
        assertThat(run.err()).contains("'children' has words among its numbers, such as '3+'");
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 350})
    void aStrayWordAmongNumbersIsAnError(int row) throws IOException {
        fit(table("b", i -> i == row ? "1o" : i % 50)).assertRefused("line " + (row + 2), "column 'b'", "'1o'");
        fit(table("b", i -> i >= row && i % 3 == row % 3 ? "refused" : i % 50))
                .assertRefused("line " + (row + 2), "'refused'");
    }
}
