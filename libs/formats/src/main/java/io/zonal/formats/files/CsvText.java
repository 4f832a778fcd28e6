package io.zonal.formats.files;

import io.zonal.tables.source.Cells;
import java.util.regex.Pattern;

/** Users' text in a CSV cell. */
public final class CsvText {
    private static final Pattern FORMULA = Pattern.compile("(?s)\\s*[=+@-].+");

    private CsvText() {}

    /** Puts an apostrophe before text that a spreadsheet would run as a formula. */
    public static String inert(String text) {
        return FORMULA.matcher(text).matches() && !Cells.looksNumeric(text) ? "'" + text : text;
    }
}
