package io.zonal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelCommandsTest {
    @TempDir
    Path folder;

    /** Fits a target of a + 2 b, on a grid. */
    private Path model(IntFunction<Object> target) throws IOException {
        Path table = Files.writeString(
                folder.resolve("train.csv"),
                IntStream.range(0, 400)
                        .mapToObj(i -> i % 20 + "," + i / 20 + "," + target.apply(i % 20 + 2 * (i / 20)))
                        .collect(joining("\n", "a,b,y\n", "\n")));
        Path model = folder.resolve("model.json");
        assertThat(Run.of("fit", table, "--estimator", "linear", "--model", model, "--json")
                        .json()
                        .has("heldOut"))
                .isTrue();
        return model;
    }

    private Path rows(String text) throws IOException {
        return Files.writeString(folder.resolve("new.csv"), text);
    }

    @Test
    void columnsAreMatchedByNameAndEveryRowGetsALine() throws IOException {
        Run run = Run.of(
                "predict",
                model(sum -> sum),
                rows("note,b,a\nfirst,3,4\ngap,NA,4\ntypo,3,4o\nshort,3\n,,\nlast,10,1\n"));
        List<String> lines = run.out().lines().toList();
        assertThat(lines).hasSize(7).startsWith("prediction");
        assertThat(Double.parseDouble(lines.get(1))).isCloseTo(10, within(0.01));
        assertThat(lines.subList(2, 6)).containsOnly("\"\"");
        assertThat(Double.parseDouble(lines.get(6))).isCloseTo(21, within(0.01));
        assertThat(run.err()).contains("4 of 6 rows", "line 3", "'4o'");
    }

    @Test
    void projectWritesTheIndices() throws IOException {
        List<String> lines = Run.of("project", model(sum -> sum), rows("a,b\n1,2\n"))
                .out()
                .lines()
                .toList();
        assertThat(lines.get(0)).isEqualTo("index1");
        assertThat(Double.parseDouble(lines.get(1))).isCloseTo(Math.sqrt(5), within(1e-4));
    }

    @Test
    void aClassThatLooksLikeAFormulaStaysText() throws IOException {
        assertThat(Run.of("predict", model(sum -> sum < 28 ? "=1+1" : "high"), rows("a,b\n1,2\n19,19\n"))
                        .out()
                        .lines()
                        .map(line -> line.split(",", -1)[0]))
                .containsExactly("prediction", "'=1+1", "high");
    }

    @Test
    void mistakesNameTheirCause() throws IOException {
        Path model = model(sum -> sum);
        Path table = rows("a,c\n1,2\n");
        Run.of("predict", model, table).assertRefused("needs b");
        Run.of("predict", table, model).assertRefused("new.csv", "not JSON");
        Run.of("predict", model, table, "--out", table).assertRefused("also uses it");
        Run.of("fit", table, "--model", table).assertRefused("also uses it");
        assertThat(table).hasContent("a,c\n1,2\n");
    }
}
