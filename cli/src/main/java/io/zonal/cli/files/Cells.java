package io.zonal.cli.files;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.zonal.api.data.TableBuilder;
import java.util.Locale;
import java.util.Set;

/** What the text of one cell means. */
final class Cells {
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "?", ".");

    private Cells() {}

    static boolean isMissing(String cell) {
        return MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Returns whether a cell could name a class. Unlike in a column of numbers, "none" does. */
    static boolean isClass(String cell) {
        return !isMissing(cell) || cell.equalsIgnoreCase("none");
    }

    /** Returns whether a cell is a word: neither a number, however its digits are grouped, nor missing. */
    static boolean isText(String cell) {
        return !isMissing(cell) && !looksNumeric(cell) && !cell.matches("[-+$\\d., ']*\\d%?");
    }

    /** Returns a cell's value, or NaN if it is not a plain decimal number with the given decimal mark. */
    static double number(String cell, char decimalMark) {
        // The parser would also take Java's 1d, 0x1p3 and Infinity.
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (!((c >= '0' && c <= '9') || c == decimalMark || c == '-' || c == '+' || c == 'e' || c == 'E')) {
                return Double.NaN;
            }
        }
        try {
            return cell.isEmpty() ? Double.NaN : JavaDoubleParser.parseDouble(cell.replace(decimalMark, '.'));
        } catch (NumberFormatException notANumber) {
            return Double.NaN;
        }
    }

    /** Says why a cell is not a usable number. */
    static String fault(String cell, char decimalMark) {
        String shown = "'" + (cell.length() > 40 ? cell.substring(0, 40) + "..." : cell) + "' ";
        if (!Double.isNaN(number(cell, decimalMark))) {
            return shown + "is beyond the limit of " + TableBuilder.MAX_MAGNITUDE;
        }
        if (cell.matches("(?i)[+-]?inf(inity)?")) {
            return shown + "is not a finite number";
        }
        return looksNumeric(cell.replaceAll("[., ]", "")) && cell.contains(decimalMark == '.' ? "," : ".")
                ? shown + "is not a number with the decimal mark '" + decimalMark
                        + "'; use one mark throughout, and no thousands separators"
                : shown + "is not a number";
    }

    /** Returns whether a cell is a number with either decimal mark. */
    static boolean looksNumeric(String cell) {
        return !Double.isNaN(number(cell, '.')) || !Double.isNaN(number(cell, ','));
    }
}
