package io.zonal.formats.files;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Cells;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A zip file, whose members are checked as they are unpacked. */
public final class Archive implements Closeable {
    /** A member's own header has the length of its name at the first offset, and the name at the second. */
    private static final int NAME_LENGTH_AT = 26;

    private static final int NAME_AT = 30;

    private final Path file;
    private final ZipFile zip;
    private long unpacked;

    /** Opens one, and checks its list of members, which no checksum covers. */
    public Archive(Path file) throws IOException {
        this.file = file;
        int listed;
        // The JDK's reader refuses a broken list, where the other would stop early; only the other tells where a member
        // starts.
        try (var strict = new java.util.zip.ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            listed = strict.size();
            this.zip = ZipFile.builder().setPath(file).get();
        } catch (IOException e) {
            throw damaged("its list of members cannot be read", e);
        }
        try {
            checkNames(listed);
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    private void checkNames(int listed) throws IOException {
        List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
        try (FileChannel channel = FileChannel.open(file)) {
            for (ZipArchiveEntry entry : entries) {
                byte[] name = entry.getRawName();
                ByteBuffer header = ByteBuffer.allocate(NAME_AT + name.length).order(ByteOrder.LITTLE_ENDIAN);
                IOUtils.read(channel.position(entry.getLocalHeaderOffset()), header);
                if (entries.size() != listed
                        || Short.toUnsignedInt(header.getShort(NAME_LENGTH_AT)) != name.length
                        || !header.slice(NAME_AT, name.length).equals(ByteBuffer.wrap(name))) {
                    throw damaged("its list of members does not match the members", null);
                }
            }
        }
    }

    /** Returns the names of the members. */
    public List<String> names() {
        return Collections.list(zip.getEntries()).stream()
                .map(ZipArchiveEntry::getName)
                .toList();
    }

    /** Unpacks a member. The sizes that an archive states may be false, so all that was unpacked counts towards one limit. */
    public void unpack(String name, OutputStream out) throws IOException {
        ZipArchiveEntry entry = zip.getEntry(name);
        if (!zip.canReadEntryData(entry) || entry.getMethod() > ZipArchiveEntry.DEFLATED) {
            throw new BadInputException(
                    "its member " + Cells.quoted(name) + " is encrypted, or packed by a method other than deflate");
        }
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            unpacked = Scratch.copyWithinLimit(in, out, unpacked, Files.size(file));
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw damaged("the checksum of " + Cells.quoted(name) + " is wrong", null);
            }
        } catch (IOException e) {
            throw damaged(Cells.quoted(name) + " cannot be unpacked", e);
        }
    }

    /** Opens a member that {@link #unpack} has checked. */
    public InputStream open(String name) throws IOException {
        return zip.getInputStream(zip.getEntry(name));
    }

    private static BadInputException damaged(String cause, @Nullable IOException fault) {
        String message = "the archive is cut short or damaged: " + cause;
        return fault == null ? new BadInputException(message) : new BadInputException(message, fault);
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
