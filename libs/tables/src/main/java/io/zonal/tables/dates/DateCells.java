package io.zonal.tables.dates;

import io.zonal.tables.source.Cells;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells dates from other cells. */
public final class DateCells {
    private static final int LONGEST = 64;
    private static final String MONTH =
            "(jan(uary?)?|feb(ruary?)?|mar(ch)?|apr(il)?|may|jun[ei]?|jul[yi]?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)\\.?";
    private static final String TIME =
            "\\d{1,2}:\\d\\d(:\\d\\d([.,]\\d{1,9})?)? ?(am|pm)? ?(z|[a-z]{3,4}|[+-]\\d\\d(:?\\d\\d)?)?";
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
    private static final Pattern COMPACT = Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])");
    private static final Pattern NEVER = Pattern.compile("(0000|0001|9999)[-/.]\\d\\d[-/.]");
    private static final LocalDateTime FIRST_OF_SPREADSHEETS = LocalDateTime.of(1899, 12, 30, 0, 0);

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
    public static boolean isDate(String cell) {
        return cell.length() <= LONGEST
                && cell.chars().anyMatch(Character::isDigit)
                && DATE.matcher(plain(cell)).matches();
    }

    /** Returns whether a name says that the numbers under it may be dates. */
    public static boolean isNamedAsDate(String name) {
        return NAME.matcher(name).matches();
    }

    /** Returns whether a cell among dates stands for none: a word such as "pending", or what a database writes for "never". */
    static boolean isGap(String cell) {
        return cell.chars().noneMatch(Character::isDigit)
                || Cells.isSpreadsheetError(cell)
                || NEVER.matcher(cell).lookingAt();
    }

    /** Returns the time of a cell that could be 20240315, a spreadsheet's day, or Unix's second or millisecond. */
    public static Optional<LocalDateTime> serial(String cell) {
        if (!Cells.looksNumeric(cell)) {
            return Optional.empty();
        }
        double value = Double.parseDouble(cell.replace(',', '.'));
        if (value >= FIRST_DAY && value < LAST_DAY) {
            return Optional.of(FIRST_OF_SPREADSHEETS.plusSeconds(Math.round(value * Moment.SECONDS_PER_DAY)));
        }
        int digits = (int) value;
        if (value == digits && COMPACT.matcher(Integer.toString(digits)).matches()) {
            YearMonth month = YearMonth.of(digits / 10_000, digits / 100 % 100);
            return Optional.of(digits % 100)
                    .filter(month::isValidDay)
                    .map(day -> month.atDay(day).atStartOfDay());
        }
        return Stream.of(value, value / 1000)
                .filter(second -> second >= FIRST_SECOND && second < LAST_SECOND)
                .findFirst()
                .map(second ->
                        LocalDateTime.ofInstant(Instant.ofEpochMilli(Math.round(1000 * second)), ZoneOffset.UTC));
    }
}
