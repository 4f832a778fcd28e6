package io.zonal.formats.files;

import com.google.common.io.ByteStreams;
import io.zonal.api.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Temporary files, which go when it is closed, and also on Ctrl-C. */
public final class Scratch implements AutoCloseable {
    private static final String WRITE = "write a temporary file in";
    private static final Path FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

    private final List<Path> files = new ArrayList<>();

    public Path write(StagedFile.Content<OutputStream> content) throws IOException {
        Path file;
        try {
            file = Files.createTempFile("zonal-", ".part");
        } catch (IOException e) {
            throw FileFaults.of(WRITE, FOLDER, e);
        }
        file.toFile().deleteOnExit();
        files.add(file);
        try (OutputStream out = Files.newOutputStream(file)) {
            content.writeTo(FileFaults.blaming(WRITE, FOLDER, out));
        }
        return file;
    }

    /** Unpacks what is compressed into so many bytes. */
    public Path unpack(InputStream in, long packedBytes) throws IOException {
        return write(out -> copyWithinLimit(in, out, 0, packedBytes));
    }

    /** Returns the bytes that have been unpacked in all, given those before. */
    static long copyWithinLimit(InputStream in, OutputStream out, long before, long packedBytes) throws IOException {
        long limit = Math.max(Limits.UNPACKED_BYTES, Limits.EXPANSION * packedBytes);
        long total = before + ByteStreams.copy(ByteStreams.limit(in, limit - before + 1), out);
        if (total > limit) {
            throw new BadInputException("it unpacks to more than " + (Limits.UNPACKED_BYTES >> 20) + " MB and "
                    + Limits.EXPANSION + " times its size, which is the limit; unpack it yourself if it is sound");
        }
        return total;
    }

    @Override
    public void close() throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
    }
}
