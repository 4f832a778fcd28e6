package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.runner.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Reads small files whole, and writes tables in the format that the file's name gives. */
public final class TableFiles {
    private TableFiles() {}

    /** Does something with a file. */
    public interface Reading<S, T> {
        /** Returns the result. */
        T from(S source) throws IOException;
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

    /** Writes simulated rows, with the label last. */
    public static void write(Simulation simulation, StagedFile file) {
        if (endsWith(file.destination(), ".npy")) {
            file.write(out -> TableWriters.npy(simulation, out));
        } else if (endsWith(file.destination(), ".csv")) {
            file.writeText(writer -> TableWriters.csv(simulation, writer));
        } else {
            throw new BadInputException(
                    "cannot tell the format of " + file.destination() + "; end its name with .csv or .npy");
        }
    }

    private static boolean endsWith(Path file, String ending) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }
}
