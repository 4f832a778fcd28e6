package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.cli.sweep.Definition;
import io.zonal.cli.sweep.SweepSettings;
import io.zonal.runner.Zonal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SweepCommandTest {
    @TempDir
    Path folder;

    private static Run sweep(Path out, Object... more) {
        return Run.of(Stream.concat(
                        Stream.of(
                                "sweep",
                                "--out",
                                out,
                                "--link",
                                "tanh",
                                "--estimator",
                                "linear",
                                "--dims",
                                "4,6",
                                "--samples",
                                "20,80",
                                "--seeds",
                                3,
                                "--json"),
                        Stream.of(more))
                .toArray());
    }

    private static List<String> untimed(Path out) throws IOException {
        return Files.readAllLines(out.resolve("runs.csv")).stream()
                .map(line -> line.replaceFirst("[^,]*(,,[^,]*,)$", "$1"))
                .toList();
    }

    @Tag("slow")
    @Test
    void aJournalThatEndsInHalfALineIsCompletedWithoutRepeats() throws IOException {
        Path cut = Files.createDirectory(folder.resolve("cut"));
        sweep(folder).json();
        String journal = Files.readString(folder.resolve("runs.csv"));
        String kept = journal.substring(0, journal.indexOf('\n', journal.length() / 2) + 1);
        Files.writeString(cut.resolve("runs.csv"), journal.substring(0, kept.length() + 25));

        sweep(cut).json();

        assertThat(untimed(cut)).hasSize(13).isEqualTo(untimed(folder));
        assertThat(cut.resolve("runs.csv"))
                .content()
                .as("the earlier rows keep their times")
                .startsWith(kept);
    }

    @Tag("slow")
    @Test
    void theRunsOfFormatOneAreReadAndNotRunAgain() throws IOException {
        Path fixture = Path.of("src/test/resources/runs-v1.csv");
        Files.copy(fixture, folder.resolve("runs.csv"));

        JsonNode cell = Run.of(
                        "sweep",
                        "--out",
                        folder,
                        "--link",
                        "tanh",
                        "--estimator",
                        "linear",
                        "--dims",
                        4,
                        "--samples",
                        20,
                        "--seeds",
                        3,
                        "--json")
                .json()
                .at("/series/0/cells/0");

        assertThat(Run.numbers(cell.get("overlapQuartiles"))).containsExactly(0.25, 0.5, 0.625);
        assertThat(cell.get("faults").asInt()).isEqualTo(1);
        assertThat(Files.readAllLines(folder.resolve("runs.csv")))
                .containsExactlyElementsOf(Files.readAllLines(fixture).stream()
                        .map(line -> line + (line.startsWith("estimator") ? ",cosines,warnings" : ",,"))
                        .toList());
    }

    @Tag("slow")
    @Test
    void estimatorsMeetOnTheSameRows() throws IOException {
        sweep(folder, "--estimator", "linear+refine", "--estimator", "sir:slices=2", "--link", "sign")
                .json();

        // On two classes, SIR is least squares.
        Function<String, List<Double>> overlaps = prefix -> uncheckedLines().stream()
                .filter(line -> line.startsWith(prefix) && line.contains(",sign,"))
                .map(line -> Math.rint(1e4 * Double.parseDouble(line.split(",", -1)[11])))
                .toList();
        assertThat(overlaps.apply("sir:slices=2,")).hasSize(12).isNotEqualTo(overlaps.apply("linear+refine,"));
        assertThat(overlaps.apply("sir:slices=2,")).isEqualTo(overlaps.apply("linear,"));
    }

    private List<String> uncheckedLines() {
        try {
            return Files.readAllLines(folder.resolve("runs.csv"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void someoneElsesFileIsLeftAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("runs.csv"), "date,miles\nMonday,5");

        sweep(folder).assertRefused("not the runs of a sweep");
        assertThat(file).hasContent("date,miles\nMonday,5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"link": "tanh"}                                     | there is no key 'link'; the keys are
            {"dims": "many"}                                     | 'dims' has a value of the wrong kind
            {"links": "tanh", "dims": 4                          | line 1
            {"links": "tanh", "dims": 4}                         | a sweep needs --estimator
            {"links": "tan", "dims": 4, "estimators": "linear"}  | there is no link 'tan'
            """)
    void aFaultyFileIsRefusedBeforeAnythingRuns(String json, String message) throws IOException {
        Run.of("sweep", Files.writeString(folder.resolve("sweep.json"), json), "--out", folder.resolve("out"))
                .assertRefused(message);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void everyExampleIsValidAtBothSizes() throws IOException {
        try (Zonal zonal = Zonal.create();
                Stream<Path> files = Files.list(Path.of("../../examples/sweeps"))) {
            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(Definition.of(new SweepSettings(), Optional.of(file), true, 0, zonal)
                                    .experiments())
                            .isNotEqualTo(Definition.of(new SweepSettings(), Optional.of(file), false, 0, zonal)
                                    .experiments()));
        }
    }
}
