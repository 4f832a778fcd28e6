package io.zonal.tables.source;

import io.zonal.api.Seeds;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the text of one cell means. */
public final class Cells {
    /** No longer cell is a mark for a missing value, except a spreadsheet's error. */
    public static final int LONGEST_MISSING = 4;

    /** The marks for a missing number, in lower case. */
    public static final Set<String> MISSING =
            Set.of("", "na", "n/a", "#n/a", "nan", "null", "none", "?", ".", "<na>", "\\n");

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++[.,]?\\d*+|[.,]\\d++)([eE][+-]?\\d++)?");
    private static final Pattern INFINITE = Pattern.compile("(?i)[+-]?inf(inity)?");
    /** Those of Excel in many languages, and of LibreOffice. */
    private static final Pattern SPREADSHEET_ERROR =
            Pattern.compile("#[\u00a1\u00bf]?\\p{Lu}[\\p{Lu}/0]{1,11}[!?]|#N/?[ADV]|Err:5\\d\\d");

    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
    private static final int LONGEST_SHOWN = 40;
    private static final Pattern DIGITS = Pattern.compile("-?\\d++");

    /** Those of 2^53, from which on doubles skip whole numbers. */
    private static final int LONG_DIGITS = 16;

    /** A longer number that a float holds exactly was not typed, but was a float. */
    private static final int LONGEST_TYPED = 13;

    private Cells() {}

    /** Returns whether a cell is what a failed formula leaves, such as #DIV/0!. */
    public static boolean isSpreadsheetError(String cell) {
        return (cell.startsWith("#") || cell.startsWith("Err:"))
                && SPREADSHEET_ERROR.matcher(cell).matches();
    }

    /** Returns what is left of a name or level without case, outer spaces, and the choice among Unicode's spellings. */
    public static String folded(String cell) {
        return cell.chars().allMatch(c -> c > ' ' && c < 0x80)
                ? cell.toLowerCase(Locale.ROOT)
                : Normalizer.normalize(SPACES.matcher(cell).replaceAll(" "), Normalizer.Form.NFC)
                        .strip()
                        .toLowerCase(Locale.ROOT);
    }

    /** Returns whether a cell is missing, among numbers. */
    public static boolean isMissing(String cell) {
        return (cell.length() <= LONGEST_MISSING && MISSING.contains(cell.toLowerCase(Locale.ROOT)))
                || isSpreadsheetError(cell);
    }

    /** Returns whether a cell is missing, among words, of which "none" is one. */
    public static boolean isMissingWord(String cell) {
        return isMissing(cell) && !cell.equalsIgnoreCase("none");
    }

    /** Returns whether a cell is a word: neither a number, however its digits are grouped, nor missing. */
    public static boolean isText(String cell) {
        return !isMissing(cell) && !isNumber(cell) && !isInfinite(cell);
    }

    /** Returns whether a cell is a number, perhaps with grouped digits, a currency or a percent sign. */
    public static boolean isNumber(String cell) {
        return looksNumeric(cell)
                || WrittenNumber.of(cell).filter(WrittenNumber::isOnlyNumber).isPresent();
    }

    /** Returns whether a cell spells infinity. */
    public static boolean isInfinite(String cell) {
        return INFINITE.matcher(cell).matches();
    }

    /** Returns whether more of some cells are words than are numbers. */
    public static boolean areText(List<String> cells) {
        return cells.stream().filter(Cells::isText).count()
                > cells.stream().filter(Cells::isNumber).count();
    }

    /** Returns whether a cell is a plain number, with either decimal mark. */
    public static boolean looksNumeric(String cell) {
        return NUMBER.matcher(cell).matches();
    }

    /** Returns whether a cell is digits that a number would not tell from others: it has a leading zero, or is too long for a double. */
    public static boolean isCode(String cell) {
        if (cell.length() < 2
                || (cell.charAt(0) != '0' && cell.length() < LONG_DIGITS)
                || !DIGITS.matcher(cell).matches()) {
            return false;
        }
        return cell.charAt(0) == '0'
                || cell.length() > LONGEST_SHOWN
                || new BigDecimal(cell).compareTo(new BigDecimal(Double.parseDouble(cell))) != 0;
    }

    /** Returns a number as the name of a level. A whole one has no decimals, and NaN is empty. */
    public static String textOf(double value) {
        if (Double.isNaN(value) || value == (long) value) {
            return Double.isNaN(value) ? "" : Long.toString((long) value);
        }
        String text = Double.toString(value);
        // The float 1.1 is the double 1.100000023841858.
        return value == (float) value && text.length() > LONGEST_TYPED ? Float.toString((float) value) : text;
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
