package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fixtures are as the release wrote them, also in the digits that lie within the tolerance of the other tests. */
class ReleasedFilesTest {
    static Stream<Path> releases() throws IOException {
        return Releases.foldersWith("fit-keys.json")
                .flatMap(here -> Stream.of(here, Path.of("../spark").resolve(here)));
    }

    @ParameterizedTest
    @MethodSource("releases")
    void noneWasEdited(Path folder) throws IOException {
        List<String> sums = Files.readAllLines(folder.resolve("SHA256SUMS"));
        assertThat(sums).isNotEmpty().allSatisfy(line -> {
            String name = line.split("  ", 2)[1];
            assertThat(Hashing.sha256().hashBytes(Files.readAllBytes(folder.resolve(name))) + "  " + name)
                    .isEqualTo(line);
        });
    }
}
