package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A sweep that a release began goes on. A run that was made again would show another time, or another message. */
@Tag("slow")
class ReleasedSweepsTest {
    @TempDir
    Path folder;

    static Stream<Path> sweeps() throws IOException {
        return Releases.foldersWith("runs.csv");
    }

    private List<String> resume(Path saved, List<String> journal) throws IOException {
        Path runs = Files.writeString(folder.resolve("runs.csv"), String.join("\n", journal) + "\n");
        Run.of("sweep", saved.resolve("sweep.json"), "--out", folder, "--json").json();
        return Files.readAllLines(runs);
    }

    @ParameterizedTest
    @MethodSource("sweeps")
    void nothingIsRunAgain(Path saved) throws IOException {
        List<String> released = Files.readAllLines(saved.resolve("runs.csv"));
        assertThat(released)
                .anyMatch(line -> line.contains(",refused,"))
                .anyMatch(line -> line.startsWith("linear+refine,") && line.contains(",ok,"));
        List<String> marked = released.stream()
                .map(line -> line.replaceFirst(",refused,.*", ",refused,,,,an earlier message"))
                .toList();

        assertThat(resume(saved, released)).isEqualTo(migrated(released));
        assertThat(resume(saved, marked)).isEqualTo(migrated(marked));
    }

    @ParameterizedTest
    @MethodSource("sweeps")
    void onlyTheMissingRunIsMade(Path saved) throws IOException {
        List<String> released = Files.readAllLines(saved.resolve("runs.csv"));
        List<String> begun = released.subList(0, released.size() - 1);

        assertThat(resume(saved, begun)).hasSameSizeAs(released).containsAll(migrated(begun));
    }

    @ParameterizedTest
    @MethodSource("sweeps")
    void aResumedSweepThatWasKilledGoesOnToo(Path saved) throws IOException {
        List<String> released = Files.readAllLines(saved.resolve("runs.csv"));
        List<String> mixed = new ArrayList<>(released);
        int last = released.size() - 1;
        mixed.set(last, migrated(released).get(last));
        assertThat(resume(saved, mixed)).isEqualTo(migrated(released));
    }

    /** Version 1 lacks the cosines and the warnings. */
    private static List<String> migrated(List<String> lines) {
        return lines.get(0).endsWith(",warnings")
                ? lines
                : Stream.concat(
                                Stream.of(lines.get(0) + ",cosines,warnings"),
                                lines.stream().skip(1).map(line -> line + ",,"))
                        .toList();
    }
}
