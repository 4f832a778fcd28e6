package io.zonal.formats.excel;

import io.zonal.formats.files.Limits;
import io.zonal.tables.source.Cells;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cell's place. Rows count from 1, and columns from 0. */
record Address(int column, int row) {
    static final int MOST_ROWS = 1 << 20;
    static final int MOST_COLUMNS = 1 << 14;

    private static final Pattern FORM = Pattern.compile("\\$?([A-Z]{1,3})\\$?(\\d{1,9})");

    Address {
        if (row > MOST_ROWS) {
            throw Limits.exceeded("the sheet", MOST_ROWS, "rows");
        }
        if (column >= MOST_COLUMNS) {
            throw Limits.exceeded("the sheet", MOST_COLUMNS, "columns");
        }
    }

    /** Reads one such as B7. */
    static Address of(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw XmlPart.damaged(Cells.quoted(text) + " is no address of a cell");
        }
        return new Address(
                parts.group(1).chars().reduce(0, (sum, letter) -> 26 * sum + letter - 'A' + 1) - 1,
                Integer.parseInt(parts.group(2)));
    }

    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }

    @Override
    public String toString() {
        return letters(column) + row;
    }
}
