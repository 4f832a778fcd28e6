package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Puts what the operating system said into words. */
public final class FileFaults {
    private FileFaults() {}

    /** Names the file, what was done to it, and the cause. */
    public static BadInputException of(String verb, Path file, IOException fault) {
        String cause = fault.getMessage();
        if (fault instanceof NoSuchFileException) {
            cause = verb.equals("read") ? "no such file" : "its folder does not exist";
        } else if (fault instanceof AccessDeniedException) {
            cause = "permission denied";
        } else if (fault instanceof FileSystemException system && system.getReason() != null) {
            cause = system.getReason();
        }
        return new BadInputException("cannot " + verb + " " + file + ": " + cause, fault);
    }
}
