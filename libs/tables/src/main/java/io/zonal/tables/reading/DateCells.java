package io.zonal.tables.reading;

import io.zonal.tables.source.Cells;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Tells dates from other cells. */
final class DateCells {
    private static final int LONGEST = 64;
    private static final String MONTH =
            "(jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|may|jun[ei]?|jul[yi]?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\\.?";
    private static final String TIME =
            "\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d{1,9})?)? ?(am|pm)? ?(z|utc|[+-]\\d\\d(:?\\d\\d)?)?";
    private static final Pattern DATE = Pattern.compile(
            "(?i)(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|(19|20)\\d\\d([-/](0[1-9]|1[0-2])|[- ]?q[1-4])|(0?[1-9]|1[0-2])[-/](19|20)\\d\\d"
                    + "|\\d\\d?[-/.]\\d\\d?[-/.]\\d\\d(\\d\\d)?|(\\d\\d?\\.?[- ]?)?"
                    + MONTH + "[- ]?(\\d\\d?,? )?\\d\\d(\\d\\d)?|\\d\\d?[- ]" + MONTH + ")([t, ] ?" + TIME + ")?|"
                    + TIME);

    private static final Pattern WEEKDAY_OR_ORDINAL =
            Pattern.compile("(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\\.?,? |(?<=\\d)(st|nd|rd|th)\\b");
    private static final Pattern EAST_ASIAN =
            Pattern.compile("(\\d{4})[\u5e74\ub144] ?(\\d\\d?)[\u6708\uc6d4] ?(\\d\\d?)[\u65e5\uc77c]");

    private static final Pattern NAME = Pattern.compile(
            "(?i:(.*[^a-z])?(date|datum|fecha|datetime|timestamp)([^a-z].*)?|day|.*_(at|on))|.*[a-z]Date|Date[A-Z].*");
    private static final Pattern COMPACT =
            Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(\\.0+)?");

    /** The years 1950 and 2100, in a spreadsheet's days. */
    private static final double FIRST_DAY = 18_264;

    private static final double LAST_DAY = 73_051;

    /** The years 1980 and 2100, in Unix's seconds. */
    private static final double FIRST_SECOND = 315_532_800;

    private static final double LAST_SECOND = 4_102_444_800.0;

    private DateCells() {}

    /** Returns a date without a weekday, the th of 4th, or East Asian signs. */
    static String plain(String cell) {
        return EAST_ASIAN
                .matcher(WEEKDAY_OR_ORDINAL.matcher(cell).replaceAll(""))
                .replaceFirst("$1-$2-$3");
    }

    /** Returns whether a cell is a date or a time of day. */
    static boolean isDate(String cell) {
        return cell.length() <= LONGEST
                && cell.chars().anyMatch(Character::isDigit)
                && DATE.matcher(plain(cell)).matches();
    }

    static boolean isNamedAsDate(String name) {
        return NAME.matcher(name).matches();
    }

    /** Returns whether a cell could be 20240315, a spreadsheet's day, or Unix's second or millisecond. */
    static boolean mayBeSerial(String cell) {
        if (!Cells.looksNumeric(cell)) {
            return false;
        }
        double value = Double.parseDouble(cell.replace(',', '.'));
        return (value >= FIRST_DAY && value < LAST_DAY)
                || DoubleStream.of(value, value / 1000)
                        .anyMatch(second -> second >= FIRST_SECOND && second < LAST_SECOND)
                || COMPACT.matcher(cell).matches();
    }
}
