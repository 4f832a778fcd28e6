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

    @ParameterizedTest
    @MethodSource("models")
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
        Model old = Model.load(saved.resolve("model.json"));
        Path file = Files.writeString(folder.resolve("model.json"), old.toJson());
        Model again = Model.load(file);

        assertScoresAsReleased(again, saved);
        assertScoresAsReleased(file, saved);
        assertThat(again.features()).isEqualTo(old.features());
        assertThat(again.target()).isEqualTo("y");
        assertThat(again.heldOutQuality()).isPresent().isEqualTo(old.heldOutQuality());
    }

    private static void assertScoresAsReleased(Path model, Path saved) throws IOException {
        for (String command : List.of("predict", "project")) {
            Path released = saved.resolve(command + ".csv");
            Run run = Run.of(command, model, saved.resolve("rows.csv"));
            if (Files.exists(released)) {
                assertThat(run.exit()).as(run.err()).isZero();
                List<List<String>> found = cells(run.out());
                List<List<String>> expected = cells(Files.readString(released));
                assertThat(found.get(0)).isEqualTo(expected.get(0));
                assertSameCells(body(found), body(expected));
            } else {
                run.assertRefused("no direction");
            }
        }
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
    private static double[] features(Model model, Function<String, String> cell) {
        return model.features().stream()
                .map(name -> name.split("=", 2))
                .mapToDouble(name -> name.length == 1
                        ? Double.parseDouble(cell.apply(name[0]))
                        : cell.apply(name[0]).equals(name[1]) ? 1 : 0)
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
        if (Character.isLetter(expected.charAt(0))) {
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
