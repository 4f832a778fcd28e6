package io.zonal.cli.files;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import io.zonal.runner.Simulation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads and writes tables, in the format that the file's name gives. */
public final class TableFiles {
    private static final List<String> NOT_TEXT = List.of(".xlsx", ".xls", ".ods", ".npz", ".gz", ".zip", ".parquet");

    private TableFiles() {}

    /** Does something with a file. */
    public interface Reading<S, T> {
        /** Returns the result. */
        T from(S source) throws IOException;
    }

    /** Reads a table. The target is the named column, or else the last. */
    public static Table read(Path file, Optional<String> target) {
        return withSheet(file, sheet -> TrainingRows.read(sheet, target));
    }

    /** Opens a table for a reader. */
    public static <T> T withSheet(Path file, Reading<Sheet, T> reader) {
        return naming(file, same -> {
            if (NOT_TEXT.stream().anyMatch(ending -> endsWith(file, ending))) {
                throw new BadInputException("this format is not read; save it as .csv or .npy");
            }
            return reader.from(endsWith(file, ".npy") ? new NpySheet(file) : new DelimitedSheet(file));
        });
    }

    /** Reads a file, and names it in the message of any fault. */
    public static <T> T naming(Path file, Reading<Path, T> reader) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new BadInputException(
                        "it is " + (Files.isDirectory(file) ? "a folder" : "a pipe or device") + ", not a file");
            }
            return reader.from(file);
        } catch (IOException e) {
            throw FileFaults.of("read", file, e);
        } catch (UncheckedIOException e) {
            throw FileFaults.of("read", file, requireNonNull(e.getCause()));
        } catch (BadInputException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
    }

    static String listed(List<String> names) {
        return names.stream().limit(30).collect(joining(", ", "", names.size() > 30 ? ", ..." : ""));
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
