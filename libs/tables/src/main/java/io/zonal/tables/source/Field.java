package io.zonal.tables.source;

import java.util.List;

/**
 * One column of a source.
 *
 * @param firstCells the start of an untyped column, which shows whether it is plainly a measurement
 * @param decimalMark the mark with which the source reads its plain numbers
 */
public record Field(String name, Type type, List<String> firstCells, char decimalMark) {
    /** What the source says that a column holds. */
    public enum Type {
        NUMBER,
        BOOLEAN,
        TEXT,
        /** Numbers or text that the source marks as categorical. */
        CATEGORY,
        DATE,
        /** Such as bytes or lists. */
        OTHER,
        /** The cells of a text file, which have to tell for themselves. */
        UNTYPED
    }

    /** Describes a typed column. */
    public Field(String name, Type type) {
        this(name, type, List.of(), '.');
    }
}
