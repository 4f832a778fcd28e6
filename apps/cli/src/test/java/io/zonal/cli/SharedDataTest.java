package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@Tag("slow")
class SharedDataTest {
    private static Run fit(String name) {
        return Run.of("fit", Shared.file("inputs/" + name), "--json");
    }

    @Test
    void theAthletesIndexAgreesWithSlicedInverseRegression() throws IOException {
        Path file = Shared.file("data/ais-log.csv");
        Run run = Run.of("fit", file, "--target", "LBM", "--rank", "1", "--json");
        JsonNode reference = JsonMapper.shared().readTree(Shared.file("reference/ais-log.dr.json"));
        List<String> lines = Files.readAllLines(file);
        List<String> header = List.of(lines.get(0).replace("\"", "").split(",", -1));
        Matrix x = Matrix.of(
                lines.size() - 1,
                8,
                (i, j) -> Double.parseDouble(lines.get(i + 1)
                        .split(",", -1)[
                        header.indexOf(run.json().get("features").get(j).asString())]));
        double[] sir = Run.numbers(reference.at("/fits/0/directions/0"));
        assertThat(Math.abs(Vectors.dot(standardised(x.times(run.direction())), standardised(x.times(sir)))))
                .isGreaterThan(0.98);
        assertThat(run.json().get("backend").asString()).startsWith(System.getProperty("zonal.test.backend"));
    }

    private static double[] standardised(double[] index) {
        double mean = Arrays.stream(index).average().orElseThrow();
        return Vectors.unit(Arrays.stream(index).map(value -> value - mean).toArray());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "semicolon-decimal-comma.csv",
                "title-and-blank-rows.csv",
                "aligned.dat",
                "no-header.txt",
                "row-numbers.csv",
                "large-offset.csv"
            })
    void anAwkwardFileGivesTheDirectionOfTheCleanOne(String name) {
        assertThat(fit(name).direction()).containsExactly(fit("clean.csv").direction(), within(1e-4));
    }

    @Test
    void rowsWithGapsAreFilledOrDroppedAndCounted() {
        double[] clean = fit("clean.csv").direction();
        Run filled = fit("missing.csv");

        assertThat(Run.of("fit", Shared.file("inputs/missing.csv"), "--missing", "drop", "--json")
                        .direction())
                .containsExactly(clean, within(1e-4));
        assertThat(Vectors.dot(filled.direction(), clean)).isGreaterThan(0.999);
        assertThat(filled.err()).contains("3 rows have gaps");
    }

    @ParameterizedTest
    @CsvSource({"last-bit.csv, gain", "shares.csv, clay", "one-row-level.csv, ''", "mostly-empty.csv, note"})
    void anIdleColumnChangesNothingAndIsNamedIfItIsSetAside(String name, String column) {
        Run run = fit(name);
        double[] loadings = Run.numbers(run.json().at("/standardisedDirections/0"));

        assertThat(run.json().get("rows").asInt()).isEqualTo(240);
        assertThat(run.json().get("rank").asInt()).isOne();
        assertThat(new double[] {loadings[0], loadings[1]}).containsExactly(new double[] {0.82, -0.58}, within(0.015));
        assertThat(run.json().at("/heldOut/r2").asDouble()).isGreaterThan(0.98);
        assertThat(run.err()).contains(column.isEmpty() ? "" : "'" + column + "'");
    }

    @ParameterizedTest
    @CsvSource({"ames.csv, 2930", "titanic.csv, 891", "credit.csv, 4454"})
    void everyRowOfAGappyTableIsFittedAndScored(String name, int rows, @TempDir Path folder) {
        Path file = Shared.file("data/" + name);
        Path model = folder.resolve("model.json");

        JsonNode fit = Run.of("fit", file, "--estimator", "linear", "--missing", "fill", "--model", model, "--json")
                .json();

        assertThat(fit.get("rows").asInt()).isEqualTo(rows);
        assertThat(Run.of("predict", model, file).out().lines())
                .hasSize(rows + 1)
                .noneMatch(line -> line.matches("[\",]*"));
    }

    @Test
    void constantAndCopiedColumnsKeepTheirPlaces() {
        Run run = fit("constant-and-copy.csv");
        assertThat(Arrays.copyOfRange(run.direction(), 1, 5))
                .containsExactly(fit("clean.csv").direction(), within(1e-6));
        assertThat(run.err()).contains("'one'", "'dose2'");
    }

    @Test
    void rowOrderDoesNotMatter() {
        assertThat(fit("binary-sorted.csv").direction())
                .containsExactly(fit("binary.csv").direction(), within(1e-6));
    }

    @Test
    void faultsAreLocated() {
        fit("typo.csv").assertRefused("line 72", "'mass'", "'5o.2'");
        fit("short-row.csv").assertRefused("line 72");
    }

    @Test
    void droppedRowsAreCountedAndStillPredicted(@TempDir Path folder) {
        Path file = Shared.file("inputs/missing.csv");
        Path model = folder.resolve("model.json");
        Run fit = Run.of("fit", file, "--estimator", "sir", "--model", model, "--json");
        assertThat(fit.err()).contains("dropped 3 of");
        assertThat(Run.of("predict", model, file).out())
                .hasLineCount(fit.json().get("rows").asInt() + 3 + 1);
    }

    @ParameterizedTest
    @CsvSource({"hitters.csv, Salary, League=N", "abalone.csv, Rings, Type=M", "banknote.csv, Status, Diagonal"})
    void realTablesFitAndPredictAsTheyAre(String name, String target, String feature, @TempDir Path folder)
            throws IOException {
        Path file = Shared.file("data/" + name);
        Path model = folder.resolve("model.json");
        JsonNode fit = Run.of("fit", file, "--target", target, "--estimator", "sir", "--model", model, "--json")
                .json();
        assertThat(fit.get("features").valueStream().map(JsonNode::asString)).contains(feature);
        Run predict = Run.of("predict", model, file);
        assertThat(predict.out()).hasLineCount(Files.readAllLines(file).size());
        assertThat(predict.err()).doesNotContain("could not be scored");
    }

    @Test
    void aModelOfSomeUnnamedColumnsPredictsItsOwnFile(@TempDir Path folder) {
        Path file = Shared.file("inputs/no-header.txt");
        Path model = folder.resolve("model.json");
        JsonNode fit = Run.of(
                        "fit", file, "--exclude", "x4", "--estimator", "hermite-penalty", "--model", model, "--json")
                .json();
        assertThat(fit.has("heldOut")).isTrue();
        assertThat(Run.of("predict", model, file).out())
                .hasLineCount(fit.get("rows").asInt() + 1);
    }

    @Test
    void anEstimatorThatDoesNotWhitenStillDropsACopy() {
        Run run = Run.of("fit", Shared.file("inputs/constant-and-copy.csv"), "--estimator", "score", "--json");
        assertThat(run.err()).contains("'dose2'");
        assertThat(run.direction()[5]).isZero();
    }
}
