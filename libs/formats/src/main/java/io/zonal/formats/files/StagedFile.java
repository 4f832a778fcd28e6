package io.zonal.formats.files;

import io.zonal.api.BadInputException;
import java.io.BufferedOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A file that is written beside its destination, and takes its place only when complete. */
public final class StagedFile implements AutoCloseable {
    private final Path destination;
    private final Path partial;

    /** Writes some content. */
    public interface Content<S> {
        /** Writes it all, leaving the sink open. */
        void writeTo(S sink) throws IOException;
    }

    /** Checks the destination. */
    public StagedFile(Path destination) {
        if (Files.exists(destination) && !Files.isRegularFile(destination)) {
            throw new BadInputException("cannot write " + destination + ": it is not an ordinary file");
        }
        if (!Files.isDirectory(destination.toAbsolutePath().resolveSibling("."))) {
            throw new BadInputException("cannot write " + destination + ": its folder does not exist");
        }
        this.destination = destination;
        this.partial = destination.resolveSibling(
                "." + destination.getFileName() + "." + ProcessHandle.current().pid() + ".part");
        // Also on Ctrl-C.
        partial.toFile().deleteOnExit();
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
        try (OutputStream out = new BufferedOutputStream(
                FileFaults.blaming("write", destination, Files.newOutputStream(partial)), 1 << 16)) {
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
            Files.move(partial, destination, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw FileFaults.of("write", destination, e);
        }
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(partial);
        } catch (IOException e) {
            throw FileFaults.of("remove", partial, e);
        }
    }
}
