package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.runner.Model;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A model that a release saved gives the numbers that the release gave. */
class ReleasedModelsTest {
    static Stream<Path> models() throws IOException {
        return Releases.foldersWith("model.json");
    }

    /** An array has no room for the forms of numbers, or for a second target. */
    static Stream<Path> modelsOfArrays() throws IOException {
        return models().filter(saved -> !saved.endsWith("forms") && !saved.endsWith("targets"));
    }

    @ParameterizedTest
    @MethodSource("modelsOfArrays")
    void throughTheLibrary(Path saved) throws IOException {
        assertScoresAsReleased(Model.load(saved.resolve("model.json")), saved);
    }

    @ParameterizedTest
    @MethodSource("models")
    void throughTheCommands(Path saved) throws IOException {
        assertScoresAsReleased(saved.resolve("model.json"), saved);
    }

    @ParameterizedTest
    @MethodSource("models")
    void afterItIsSavedAgain(Path saved, @TempDir Path folder) throws IOException {
        List<Model> old = Model.loadAll(saved.resolve("model.json"));
        Path file = Files.writeString(folder.resolve("model.json"), Model.toJson(old));

        assertScoresAsReleased(file, saved);
        assertThat(Model.loadAll(file)).zipSatisfy(old, (again, first) -> {
            assertThat(again.features()).isEqualTo(first.features());
            assertThat(again.heldOutQuality()).isPresent().isEqualTo(first.heldOutQuality());
        });
        assertThat(Model.loadAll(file).get(0).target()).isEqualTo("y");
    }

    private static void assertScoresAsReleased(Path model, Path saved) throws IOException {
        Path rows = saved.resolve("rows.csv");
        assertPrints(Run.of("predict", model, rows), saved.resolve("predict.csv"));
        Run indices = Run.of("project", model, rows);
        if (Files.exists(saved.resolve("project.csv"))) {
            assertPrints(indices, saved.resolve("project.csv"));
        } else {
            indices.assertRefused("no direction");
        }
        Run intervals = Run.of("predict", model, rows, "--interval", 0.9, "--outside");
        if (Files.exists(saved.resolve("intervals.csv"))) {
            assertPrints(intervals, saved.resolve("intervals.csv"));
        } else {
            intervals.assertRefused("older format");
        }
    }

    private static void assertPrints(Run run, Path released) throws IOException {
        assertThat(run.exit()).as(run.err()).isZero();
        assertSameCells(cells(run.out()), cells(Files.readString(released)));
    }

    private static void assertScoresAsReleased(Model model, Path saved) throws IOException {
        List<List<String>> table = cells(Files.readString(saved.resolve("rows.csv")));
        List<double[]> rows = body(table).stream()
                .map(row -> features(model, name -> row.get(table.get(0).indexOf(name))))
                .toList();
        assertSameCells(
                rows.stream().map(row -> prediction(model, row)).toList(),
                body(cells(Files.readString(saved.resolve("predict.csv")))));
        if (Files.exists(saved.resolve("project.csv"))) {
            assertSameCells(
                    rows.stream().map(row -> texts(model.project(row))).toList(),
                    body(cells(Files.readString(saved.resolve("project.csv")))));
        } else {
            assertThat(model.rank()).isZero();
            assertThat(model.project(rows.get(0))).isEmpty();
        }
    }

    /** A feature is a column of numbers, or {@code column=level}. */
    private static double[] features(Model model, Function<String, String> cells) {
        return model.features().stream()
                .map(name -> name.split("=", 2))
                .mapToDouble(name -> {
                    String cell = cells.apply(name[0]);
                    if (cell.isEmpty()) {
                        return Double.NaN;
                    }
                    return name.length == 1 ? Double.parseDouble(cell) : cell.equals(name[1]) ? 1 : 0;
                })
                .toArray();
    }

    private static List<String> prediction(Model model, double[] row) {
        if (model.classes().isEmpty()) {
            return texts(model.predict(row));
        }
        List<String> cells = new ArrayList<>(List.of(model.classify(row)));
        cells.addAll(texts(model.probabilities(row)));
        return cells;
    }

    private static void assertSameCells(List<List<String>> found, List<List<String>> expected) {
        assertThat(found)
                .isNotEmpty()
                .zipSatisfy(
                        expected, (row, old) -> assertThat(row).zipSatisfy(old, ReleasedModelsTest::assertSameCell));
    }

    private static void assertSameCell(String found, String expected) {
        if (expected.isEmpty() || Character.isLetter(expected.charAt(0))) {
            assertThat(found).isEqualTo(expected);
        } else {
            assertThat(Double.parseDouble(found)).isCloseTo(Double.parseDouble(expected), within(1e-10));
        }
    }

    private static List<String> texts(double... values) {
        return Arrays.stream(values).mapToObj(Double::toString).toList();
    }

    private static List<List<String>> cells(String csv) {
        return csv.lines().map(line -> List.of(line.split(",", -1))).toList();
    }

    private static List<List<String>> body(List<List<String>> table) {
        return table.subList(1, table.size());
    }
}
