package io.zonal.tables.files;

import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * New content for a path. An ordinary file is written beside the old one, and takes its place and its permissions only when
 * complete. Symbolic links are followed. A device, a pipe or an open descriptor is written to directly.
 */
public final class FileReplacement implements Closeable {
    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    private static final Pattern DESCRIPTOR = Pattern.compile("(?:/dev|/proc/self)/fd/\\d+");
    private static final Set<String> STANDARD_OUTPUT = Set.of("/dev/fd/1", "/proc/self/fd/1");

    private final Path target;
    private final Optional<Path> partial;

    /** Follows the links from a path. Nothing is written yet. */
    public FileReplacement(Path destination) throws IOException {
        Path path = destination.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(path) && !isDescriptor(path); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(destination.toString(), null, "its symbolic links form a loop");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        if (Files.isDirectory(path)) {
            throw new FileSystemException(destination.toString(), null, "it is a folder, not an ordinary file");
        }
        if (!Files.isDirectory(path.resolveSibling("."))) {
            throw new NoSuchFileException(destination.toString(), null, "its folder does not exist");
        }
        this.target = path;
        this.partial = isDescriptor(path) || (Files.exists(path) && !Files.isRegularFile(path))
                ? Optional.empty()
                : Optional.of(path.resolveSibling(".zonal-" + UUID.randomUUID() + ".part"));
    }

    private static boolean isDescriptor(Path path) {
        return DESCRIPTOR.matcher(path.normalize().toString()).matches();
    }

    /** Returns the file that holds the content until it is complete, if there is one. */
    public Optional<Path> partial() {
        return partial;
    }

    /** Starts the content. */
    public OutputStream open() throws IOException {
        if (STANDARD_OUTPUT.contains(target.normalize().toString())) {
            // Opened anew, it would have a position of its own, and later output would overwrite the content.
            return new FileOutputStream(FileDescriptor.out) {
                @Override
                public void close() {}
            };
        }
        if (partial.isEmpty()) {
            return Files.newOutputStream(target, StandardOpenOption.WRITE, StandardOpenOption.APPEND);
        }
        if (oldAttributes().isPresent() && !Files.exists(partial.get())) {
            Files.createFile(
                    partial.get(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        return Files.newOutputStream(partial.get());
    }

    /** Puts the content in place, in one step. */
    public void commit() throws IOException {
        if (partial.isPresent()) {
            Optional<PosixFileAttributes> old = oldAttributes();
            if (old.isPresent()) {
                inherit(old.get(), Files.getFileAttributeView(partial.get(), PosixFileAttributeView.class));
            }
            Files.move(partial.get(), target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private Optional<PosixFileAttributes> oldAttributes() throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        return view != null && Files.exists(target) ? Optional.of(view.readAttributes()) : Optional.empty();
    }

    private static void inherit(PosixFileAttributes old, PosixFileAttributeView file) throws IOException {
        Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
        try {
            file.setGroup(old.group());
            file.setOwner(old.owner());
        } catch (FileSystemException notAllowed) {
            // Only the superuser may give a file away. Another group than the old one must not get its rights.
            if (!file.readAttributes().group().equals(old.group())) {
                permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
            }
        }
        if (!file.readAttributes().permissions().equals(permissions)) {
            file.setPermissions(permissions);
        }
    }

    /** Drops content that was not put in place. */
    @Override
    public void close() throws IOException {
        if (partial.isPresent()) {
            Files.deleteIfExists(partial.get());
        }
    }
}
