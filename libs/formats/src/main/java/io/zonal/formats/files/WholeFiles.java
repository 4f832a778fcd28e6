package io.zonal.formats.files;

import io.zonal.api.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads small files whole. */
public final class WholeFiles {
    private WholeFiles() {}

    /** Does something with a file. */
    public interface Reading<S, T> {
        /** Returns the result. */
        T from(S source) throws IOException;
    }

    /** Makes a folder, unless it is there. */
    public static void createFolder(Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInputException("cannot write into " + folder + ": it is a file, not a folder");
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw FileFaults.of("write", folder, e);
        }
    }

    /** Reads a file, and names it in the message of any fault. */
    public static <T> T naming(Path file, Reading<Path, T> reader) {
        return FileFaults.naming(file.toString(), () -> {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new BadInputException(
                        "it is " + (Files.isDirectory(file) ? "a folder" : "a pipe or device") + ", not a file");
            }
            return reader.from(file);
        });
    }
}
