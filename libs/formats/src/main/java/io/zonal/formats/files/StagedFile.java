package io.zonal.formats.files;

import io.zonal.api.BadInputException;
import io.zonal.tables.files.FileReplacement;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A command's output, as a {@link FileReplacement} whose faults are messages for the user. */
public final class StagedFile implements AutoCloseable {
    private final Path destination;
    private final FileReplacement replacement;

    /** Writes some content. */
    public interface Content<S> {
        /** Writes it all, leaving the sink open. */
        void writeTo(S sink) throws IOException;
    }

    /** Checks the destination. */
    public StagedFile(Path destination) {
        this.destination = destination;
        try {
            this.replacement = new FileReplacement(destination);
        } catch (IOException e) {
            throw FileFaults.of("write", destination, e);
        }
        // Also on Ctrl-C.
        replacement.partial().map(Path::toFile).ifPresent(File::deleteOnExit);
    }

    /** Checks the destination, which must be none of some files that the command needs. */
    public static StagedFile apartFrom(Path destination, List<Path> others) {
        for (Path other : others) {
            try {
                if (destination
                                .toAbsolutePath()
                                .normalize()
                                .equals(other.toAbsolutePath().normalize())
                        || (Files.exists(destination) && Files.exists(other) && Files.isSameFile(destination, other))) {
                    throw new BadInputException(
                            "cannot write " + destination + ": this command also uses it for something else");
                }
            } catch (IOException e) {
                throw FileFaults.of("write", destination, e);
            }
        }
        return new StagedFile(destination);
    }

    /** Writes UTF-8 text, and puts it in place. */
    public void replaceWith(Content<Writer> content) {
        try (StagedFile file = this) {
            file.writeText(content);
            file.commit();
        }
    }

    public Path destination() {
        return destination;
    }

    public void write(Content<OutputStream> content) {
        try (OutputStream out =
                new BufferedOutputStream(FileFaults.blaming("write", destination, replacement.open()), 1 << 16)) {
            content.writeTo(out);
        } catch (IOException e) {
            throw FileFaults.of("write", destination, e);
        }
    }

    /** Writes UTF-8 text. */
    public void writeText(Content<Writer> content) {
        write(out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            content.writeTo(writer);
            writer.flush();
        });
    }

    /** Replaces the destination, in one step. */
    public void commit() {
        try {
            replacement.commit();
        } catch (IOException e) {
            throw FileFaults.of("write", destination, e);
        }
    }

    @Override
    public void close() {
        try {
            replacement.close();
        } catch (IOException e) {
            throw FileFaults.of("remove", replacement.partial().orElse(destination), e);
        }
    }
}
