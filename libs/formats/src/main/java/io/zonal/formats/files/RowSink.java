package io.zonal.formats.files;

import java.util.List;

/** Takes the rows of a table that is being written. A fault of the device is an {@link java.io.UncheckedIOException}. */
public interface RowSink {
    /** Adds a row. A number is as Java prints it, and a gap is empty. */
    void add(List<String> cells);

    /** Writes what is left, and leaves the stream open. */
    void finish();
}
