package io.zonal.formats.files;

import static java.util.Objects.requireNonNull;

import io.zonal.api.BadInputException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.apache.commons.io.output.ProxyOutputStream;

/** Puts what the operating system said into words. */
public final class FileFaults {
    private FileFaults() {}

    /** Marks a fault whose message already names its file. */
    private static final class Named extends Exception {
        private static final long serialVersionUID = 1;

        Named(IOException fault) {
            super(fault);
        }
    }

    /** Reads something. */
    public interface Action<T> {
        T run() throws IOException;
    }

    /** Puts the name of a file into the message of any fault. */
    public static <T> T naming(String file, Action<T> action) {
        try {
            return action.run();
        } catch (IOException e) {
            throw of("read", file, e);
        } catch (UncheckedIOException e) {
            throw of("read", file, requireNonNull(e.getCause()));
        } catch (BadInputException e) {
            throw e.getCause() instanceof Named ? e : prefixed(file, e);
        }
    }

    private static BadInputException prefixed(String file, BadInputException fault) {
        BadInputException named = new BadInputException(file + ": " + fault.getMessage(), fault);
        return fault.setting().map(named::mendedBy).orElse(named);
    }

    /** Names the file, what was done to it, and the cause. */
    public static BadInputException of(String verb, Path file, IOException fault) {
        return of(verb, file.toString(), fault);
    }

    private static BadInputException of(String verb, String file, IOException fault) {
        String cause = fault.getMessage();
        if (fault instanceof NoSuchFileException) {
            cause = verb.equals("read") ? "no such file" : "its folder does not exist";
        } else if (fault instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (fault instanceof FileSystemException system && system.getReason() != null) {
            cause = system.getReason();
        }
        return new BadInputException("cannot " + verb + " " + file + ": " + cause, new Named(fault));
    }

    /** Returns a stream whose faults cannot be taken for those of a file that is being read meanwhile. */
    static OutputStream blaming(String verb, Path file, OutputStream out) {
        return new ProxyOutputStream(out) {
            @Override
            protected void handleIOException(IOException e) {
                throw of(verb, file, e);
            }
        };
    }
}
