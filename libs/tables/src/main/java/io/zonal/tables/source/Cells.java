package io.zonal.tables.source;

import io.zonal.api.Seeds;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the text of one cell means. */
public final class Cells {
    /** No longer cell is a mark for a missing value. */
    public static final int LONGEST_MISSING = 4;

    private static final Set<String> MISSING = Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "?", ".", "<na>");

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++[.,]?\\d*+|[.,]\\d++)([eE][+-]?\\d++)?");
    private static final Pattern INFINITE = Pattern.compile("(?i)[+-]?inf(inity)?");
    private static final Pattern GROUPED_DIGITS =
            Pattern.compile("[-+$\u20ac\u00a3(\\d., '\u00a0\u202f\u2212]*+(?<=[\\d \u00a0])[%)\u20ac]?");

    private static final String MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
    private static final String TIME =
            "\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d{1,9})?)? ?(am|pm)? ?(z|utc|[+-]\\d\\d:?\\d\\d)?";
    private static final Pattern DATE = Pattern.compile(
            "(?i)(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d{4}-\\d\\d|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d(\\d\\d)?|(\\d\\d?\\.?[- ]?)?"
                    + MONTH + "[- ]?(\\d\\d?,? )?\\d\\d(\\d\\d)?)([t, ] ?" + TIME + ")?|" + TIME);

    private static final int LONGEST_SHOWN = 40;

    private Cells() {}

    /** Returns whether a cell is a date or a time of day. */
    public static boolean isDate(String cell) {
        return DATE.matcher(cell).matches();
    }

    /** Returns whether a cell is missing, among numbers. */
    public static boolean isMissing(String cell) {
        return cell.length() <= LONGEST_MISSING && MISSING.contains(cell.toLowerCase(Locale.ROOT));
    }

    /** Returns whether a cell is missing, among words, of which "none" is one. */
    public static boolean isMissingWord(String cell) {
        return isMissing(cell) && !cell.equalsIgnoreCase("none");
    }

    /** Returns whether a cell is a word: neither a number, however its digits are grouped, nor missing. */
    public static boolean isText(String cell) {
        return !isMissing(cell)
                && !looksNumeric(cell)
                && (!GROUPED_DIGITS.matcher(cell).matches() || isDate(cell))
                && !isInfinite(cell);
    }

    /** Returns whether a cell spells infinity. */
    public static boolean isInfinite(String cell) {
        return INFINITE.matcher(cell).matches();
    }

    /** Returns whether more of some cells are words than are numbers. */
    public static boolean areText(List<String> cells) {
        return cells.stream().filter(Cells::isText).count()
                > cells.stream().filter(Cells::looksNumeric).count();
    }

    /** Returns whether a cell is a plain number, with either decimal mark. */
    public static boolean looksNumeric(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    /** Returns a number as the name of a level. A whole one has no decimals, and NaN is empty. */
    public static String textOf(double value) {
        return Double.isNaN(value) ? "" : value == (long) value ? Long.toString((long) value) : Double.toString(value);
    }

    /** Reads a number from a cell whose type is text or boolean. */
    public static double numberOfText(Row row, int column, String name) {
        if (row.isGap(column) || isMissing(row.text(column))) {
            return Double.NaN;
        }
        String cell = row.text(column);
        if (looksNumeric(cell) && !cell.contains(",")) {
            return Double.parseDouble(cell);
        }
        return switch (cell) {
            case "true" -> 1;
            case "false" -> 0;
            default -> throw row.fault(name, quoted(cell) + " is not a number");
        };
    }

    /** Returns a hash of a cell that is the same in every JVM. */
    public static long hash(String cell) {
        long hash = cell.length();
        for (int i = 0; i < cell.length(); i++) {
            hash = (hash ^ cell.charAt(i)) * 0x100000001b3L;
        }
        return Seeds.derive(0, hash);
    }

    /** Returns a cell in quotes, cut short if it is long. */
    public static String quoted(String cell) {
        return "'" + (cell.length() > LONGEST_SHOWN ? cell.substring(0, LONGEST_SHOWN) + "..." : cell) + "'";
    }
}
