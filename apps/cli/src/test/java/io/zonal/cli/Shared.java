package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** The reference data, which is not part of the repository. */
final class Shared {
    private Shared() {}

    static Path file(String name) {
        Path file = Path.of(System.getProperty("zonal.test.shared"), name);
        assumeTrue(Files.exists(file) || Boolean.getBoolean("zonal.test.shared.required"), file + " is absent");
        assertThat(file).exists();
        return file;
    }
}
