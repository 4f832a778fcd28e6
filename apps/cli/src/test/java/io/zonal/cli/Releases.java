package io.zonal.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The files that released code wrote. See docs/engineering/contributing.md. */
final class Releases {
    private Releases() {}

    /** Returns the folders, of all releases, that hold a file of some name. */
    static Stream<Path> foldersWith(String name) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/released"))) {
            return files.filter(file -> file.endsWith(name)).map(Path::getParent).sorted().toList().stream();
        }
    }
}
