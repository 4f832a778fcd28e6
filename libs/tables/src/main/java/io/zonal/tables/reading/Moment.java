package io.zonal.tables.reading;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a date, a time of day or both, as seconds. It only has to put them in order. */
final class Moment {

    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(?:^|[t, ] ?)(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?))? ?(am|pm)? ?(?:z|utc|([+-]\\d\\d(?::?\\d\\d)?))?$");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d\\d?)(?:[-/.](\\d\\d?))?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)");
    private static final Pattern NAMED_MONTH =
            Pattern.compile("(?i)(?:(\\d\\d?)\\.?[- ]?)?([a-z]{3})[a-z]{0,6}\\.?[- ]?(?:(\\d\\d?),? )?(\\d{4}|\\d\\d)");
    private static final Pattern MONTH_FIRST = Pattern.compile("(\\d\\d?)[-/](\\d{4})");
    private static final Pattern QUARTER = Pattern.compile("(?i)(\\d{4})[- ]?q([1-4])");

    /** A year of two digits is of this century below this, as in POSIX. */
    private static final int LAST_CENTURY = 69;

    private static final int SECONDS_PER_DAY = 86_400;

    private Moment() {}

    /** Returns the two numbers before the year of a date such as 3/4/2020, whose order the cell does not tell; otherwise none. */
    static int[] dayAndMonth(String cell) {
        Matcher date = YEAR_LAST.matcher(CLOCK.matcher(DateCells.plain(cell)).replaceFirst(""));
        return date.matches() ? new int[] {number(date, 1, 0), number(date, 2, 0)} : new int[0];
    }

    /** Returns the seconds, unless the cell is neither a date nor a time. */
    static OptionalDouble seconds(String written, boolean dayFirst) {
        String cell = DateCells.plain(written);
        try {
            Matcher clock = CLOCK.matcher(cell);
            boolean hasClock = clock.find();
            String date = hasClock ? cell.substring(0, clock.start()) : cell;
            return OptionalDouble.of((date.isEmpty() ? 0 : date(date, dayFirst).toEpochDay() * SECONDS_PER_DAY)
                    + (hasClock ? ofDay(clock) : 0));
        } catch (DateTimeException noDate) {
            return OptionalDouble.empty();
        }
    }

    private static double ofDay(Matcher clock) {
        int hour = number(clock, 1, 0);
        String half = clock.group(4);
        String offset = clock.group(5);
        return 3600.0 * (half == null ? hour : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0))
                + 60 * number(clock, 2, 0)
                + Double.parseDouble(
                        Objects.requireNonNullElse(clock.group(3), "0").replace(',', '.'))
                - (offset == null ? 0 : ZoneOffset.of(offset).getTotalSeconds());
    }

    private static LocalDate date(String text, boolean dayFirst) {
        Matcher parts = YEAR_FIRST.matcher(text);
        if (parts.matches()) {
            return LocalDate.of(number(parts, 1, 0), number(parts, 2, 0), number(parts, 3, 1));
        }
        if (parts.usePattern(YEAR_LAST).matches()) {
            return LocalDate.of(year(parts, 3), number(parts, dayFirst ? 2 : 1, 0), number(parts, dayFirst ? 1 : 2, 0));
        }
        if (parts.usePattern(MONTH_FIRST).matches()) {
            return LocalDate.of(number(parts, 2, 0), number(parts, 1, 0), 1);
        }
        if (parts.usePattern(QUARTER).matches()) {
            return LocalDate.of(number(parts, 1, 0), 3 * number(parts, 2, 0) - 2, 1);
        }
        if (parts.usePattern(NAMED_MONTH).matches()) {
            for (Month month : Month.values()) {
                if (month.name().regionMatches(true, 0, parts.group(2), 0, 3)) {
                    return LocalDate.of(year(parts, 4), month, number(parts, 1, number(parts, 3, 1)));
                }
            }
        }
        throw new DateTimeException(text);
    }

    private static int year(Matcher parts, int group) {
        int year = number(parts, group, 0);
        return year >= 100 ? year : year + (year < LAST_CENTURY ? 2000 : 1900);
    }

    private static int number(Matcher parts, int group, int otherwise) {
        String digits = parts.group(group);
        return digits == null ? otherwise : Integer.parseInt(digits);
    }
}
