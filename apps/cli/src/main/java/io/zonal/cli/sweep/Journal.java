package io.zonal.cli.sweep;

import com.google.common.primitives.Bytes;
import io.zonal.api.BadInputException;
import io.zonal.formats.files.FileFaults;
import io.zonal.formats.files.StagedFile;
import io.zonal.formats.files.WholeFiles;
import io.zonal.simulation.sweep.Outcome;
import io.zonal.simulation.sweep.Run;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The runs of a sweep, on disk as soon as each ends. Only one process at a time can hold it. */
public final class Journal implements AutoCloseable {
    private final Path file;
    private final FileChannel channel;
    private final Map<Run, Outcome> outcomes = new LinkedHashMap<>();

    /** Opens {@code runs.csv} in a folder, making both if need be, and drops a last line that was cut off. */
    public Journal(Path folder) {
        file = folder.resolve("runs.csv");
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new BadInputException("--out names a folder, and " + folder + " is a file");
        }
        try {
            Files.createDirectories(folder);
            channel = FileChannel.open(
                    file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw FileFaults.of("write", file, e);
        }
        try {
            WholeFiles.naming(file, same -> resume()).forEach(outcome -> outcomes.put(outcome.run(), outcome));
        } catch (BadInputException e) {
            close();
            throw e;
        }
    }

    private List<Outcome> resume() throws IOException {
        if (channel.tryLock() == null) {
            throw new BadInputException("another sweep is writing to it");
        }
        byte[] bytes = Channels.newInputStream(channel).readAllBytes();
        int whole = Bytes.lastIndexOf(bytes, (byte) '\n') + 1;
        boolean fresh = whole == 0 && RunRows.header().startsWith(new String(bytes, StandardCharsets.UTF_8));
        List<Outcome> known = fresh ? List.of() : RunRows.parse(whole == 0 ? bytes : Arrays.copyOf(bytes, whole));
        channel.truncate(whole);
        if (fresh) {
            append(RunRows.header());
        }
        return known;
    }

    /** Returns what has been run, by this sweep or by any other in the same folder. */
    public List<Outcome> outcomes() {
        return List.copyOf(outcomes.values());
    }

    /** Adds an outcome, which replaces any earlier one of the same run. */
    public void add(Outcome outcome) {
        outcomes.put(outcome.run(), outcome);
        append(RunRows.line(outcome));
    }

    private void append(String line) {
        try {
            Channels.newOutputStream(channel).write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw FileFaults.of("write", file, e);
        }
    }

    /** Closes the journal, and puts its rows in an order that does not depend on when each ended. */
    public void finish() {
        try (StagedFile sorted = new StagedFile(file)) {
            sorted.writeText(writer -> {
                writer.write(RunRows.header());
                for (Outcome outcome :
                        outcomes.values().stream().sorted(RunRows.ORDER).toList()) {
                    writer.write(RunRows.line(outcome));
                }
            });
            close();
            sorted.commit();
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw FileFaults.of("write", file, e);
        }
    }
}
