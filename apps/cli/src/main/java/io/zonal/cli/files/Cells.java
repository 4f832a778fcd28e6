package io.zonal.cli.files;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.google.common.base.CharMatcher;
import io.zonal.api.data.TableBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the text of one cell means. */
final class Cells {
    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "?", ".", "<na>");

    private static final Pattern GROUPED_DIGITS =
            Pattern.compile("[-+$\u20ac\u00a3(\\d., '\u00a0\u202f\u2212]*+(?<=[\\d \u00a0])[%)\u20ac]?");

    private static final CharMatcher NUMERALS = CharMatcher.inRange('0', '9').or(CharMatcher.anyOf("+-.,eE"));
    private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    private static final String TIME =
            "\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d{1,9})?)? ?(am|pm)? ?(z|utc|[+-]\\d\\d:?\\d\\d)?";
    private static final Pattern DATE = Pattern.compile(
            "(?i)(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d{4}-\\d\\d|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d(\\d\\d)?|(\\d\\d?\\.?[- ]?)?"
                    + MONTH + "[- ]?(\\d\\d?,? )?\\d\\d(\\d\\d)?)([t, ] ?" + TIME + ")?|" + TIME);

    private Cells() {}

    /** Returns whether a cell is a date or a time of day. */
    static boolean isDate(String cell) {
        return DATE.matcher(cell).matches();
    }

    static boolean isMissing(String cell) {
        return MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Returns whether a cell could name a class. Unlike in a column of numbers, "none" does. */
    static boolean isClass(String cell) {
        return !isMissing(cell) || cell.equalsIgnoreCase("none");
    }

    /** Returns whether a cell is a word: neither a number, however its digits are grouped, nor missing. */
    static boolean isText(String cell) {
        return !isMissing(cell)
                && !looksNumeric(cell)
                && (isDate(cell) || !GROUPED_DIGITS.matcher(cell).matches())
                && !isInfinite(cell);
    }

    private static boolean isInfinite(String cell) {
        return cell.matches("(?i)[+-]?inf(inity)?");
    }

    /** Returns whether more of some cells are words than are numbers. */
    static boolean areText(List<String> cells) {
        return cells.stream().filter(Cells::isText).count()
                > cells.stream().filter(Cells::looksNumeric).count();
    }

    /** Returns a cell's value, or NaN if it is not a plain decimal number with the given decimal mark. */
    static double number(String cell, char decimalMark) {
        return number(cell.toCharArray(), 0, cell.length(), decimalMark);
    }

    /** Does the same for some characters. */
    static double number(char[] text, int from, int to, char decimalMark) {
        // The parser would also take Java's 1d, 0x1p3 and Infinity.
        if (from == to
                || text[to - 1] > '9'
                || (to - from > 2 && ((text[from + 1] | ' ') == 'x' || (text[from + 2] | ' ') == 'x'))) {
            return Double.NaN;
        }
        try {
            if (decimalMark == '.') {
                return JavaDoubleParser.parseDouble(text, from, to - from);
            }
            String cell = new String(text, from, to - from);
            return cell.contains(".") ? Double.NaN : JavaDoubleParser.parseDouble(cell.replace(decimalMark, '.'));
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
        if (isInfinite(cell)) {
            return shown + "is not a finite number";
        }
        return looksNumeric(cell.replaceAll("[., ]", "")) && cell.contains(decimalMark == '.' ? "," : ".")
                ? shown + "is not a number with the decimal mark '" + decimalMark
                        + "'; use one mark throughout, which --decimal can name, and no thousands separators"
                : shown + "is not a number";
    }

    /** Returns whether a cell is a number with either decimal mark. */
    static boolean looksNumeric(String cell) {
        // The parser's exceptions are slow, and most words can be told without it.
        return NUMERALS.matchesAllOf(cell) && (!Double.isNaN(number(cell, '.')) || !Double.isNaN(number(cell, ',')));
    }
}
