package io.zonal.cli.files;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A file of named columns, whose rows can be read in order, as often as needed. */
public interface Sheet {
    /** One row. It is valid only during the call that receives it. */
    interface Row {
        /** Returns where it stands, such as {@code line 7}. */
        String place();

        /** Returns whether it has separators, and nothing else. */
        boolean isBlank();

        /**
         * Returns a cell's value, or NaN if it is missing.
         *
         * @throws io.zonal.api.BadInputException if it is no number, or the row is malformed
         */
        double number(int column);

        /** Returns a cell's text. */
        String text(int column);
    }

    /** Returns the name of each column. */
    List<String> names();

    /** Returns whether those names come from the file. */
    boolean isNamed();

    /** Returns whether the first column is the index that R and pandas write. */
    boolean hasRowNames();

    /** Returns the first cells of a column, unless the format holds nothing but numbers. */
    Optional<List<String>> firstCells(int column);

    /** Hands each row to a reader. */
    void forEach(Consumer<Row> reader) throws IOException;

    /** Returns what was set aside or assumed so far. */
    List<String> warnings();
}
