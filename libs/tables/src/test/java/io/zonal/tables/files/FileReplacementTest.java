package io.zonal.tables.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class FileReplacementTest {
    @TempDir
    Path folder;

    private static void replace(Path file) throws IOException {
        try (FileReplacement replacement = new FileReplacement(file)) {
            try (OutputStream out = replacement.open()) {
                out.write("new".getBytes(StandardCharsets.UTF_8));
            }
            replacement.commit();
        }
    }

    private Path old(String permissions) throws IOException {
        return Files.setPosixFilePermissions(
                Files.writeString(folder.resolve("file"), "old"), PosixFilePermissions.fromString(permissions));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-rw-rw-", "r--r-----"})
    void keepsThePermissions(String permissions) throws IOException {
        Path file = old(permissions);

        replace(file);

        assertThat(file).hasContent("new");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo(permissions);
    }

    @Test
    void unfinishedContentIsPrivateAndLeavesNothing() throws IOException {
        Path file = old("rw-------");

        try (FileReplacement replacement = new FileReplacement(file);
                OutputStream out = replacement.open()) {
            out.write(1);
            assertThat(Files.getPosixFilePermissions(replacement.partial().orElseThrow()))
                    .isEqualTo(Files.getPosixFilePermissions(file));
        }

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("file");
    }

    @Test
    void goesThroughLinksEvenToAFileThatIsNotThereYet() throws IOException {
        Path inner = Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("links")).resolve("inner"), Path.of("../file"));
        Path outer = Files.createSymbolicLink(folder.resolve("outer"), inner);

        replace(outer);

        assertThat(List.of(inner, outer)).allMatch(Files::isSymbolicLink);
        assertThat(folder.resolve("file")).hasContent("new");
    }

    @Test
    void aLoopOfLinksIsRefused() throws IOException {
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));

        assertThatThrownBy(() -> replace(loop)).hasMessageContaining("form a loop");
    }

    @Test
    @Timeout(60)
    void aPipeIsWrittenTo() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Process reader = new ProcessBuilder("cat", pipe.toString()).start();

        replace(pipe);

        assertThat(Files.isRegularFile(pipe)).isFalse();
        assertThat(reader.getInputStream()).hasContent("new");
    }
}
