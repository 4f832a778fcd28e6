package io.zonal.tables.dates;

import io.zonal.tables.source.Cells;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A date, a time of day, or both.
 *
 * @param ofDay the seconds since midnight, as the cell has them
 * @param offset those by which its zone is ahead of UTC
 * @param endsInYear whether it was written as 3/4/2020 is, which does not tell the day from the month
 */
record Moment(Optional<LocalDate> date, double ofDay, int offset, boolean endsInYear) {
    static final int SECONDS_PER_DAY = 86_400;

    private static final Pattern CLOCK = Pattern.compile(
            "(?i)(?:^|[t, ] ?)(\\d\\d?):(\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?))? ?(am|pm)? ?(?:z|[a-z]{3,4}|([+-]\\d\\d(?::?\\d\\d)?))?$");
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d\\d?)(?:[-/.](\\d\\d?))?");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-/.](\\d\\d?)[-/.](\\d{4}|\\d\\d)");
    private static final Pattern NAMED_MONTH =
            Pattern.compile("(?i)(?:(\\d\\d?)\\.?[- ]?)?([a-z]{3})[a-z]{0,6}\\.?[- ]?(?:(\\d\\d?),? )?(\\d{4}|\\d\\d)");
    private static final Pattern MONTH_FIRST = Pattern.compile("(\\d\\d?)[-/](\\d{4})");
    private static final Pattern QUARTER = Pattern.compile("(?i)(\\d{4})[- ]?q([1-4])");

    /** A year of two digits is of this century below this, as in POSIX. */
    private static final int LAST_CENTURY = 69;

    /** Returns what a cell says, unless it is neither a date nor a time in that form. */
    static Optional<Moment> of(String written, DateForm form) {
        if (Cells.looksNumeric(written)) {
            return DateCells.serial(written)
                    .map(time -> new Moment(
                            Optional.of(time.toLocalDate()), time.toLocalTime().toNanoOfDay() / 1e9, 0, false));
        }
        String cell = DateCells.plain(written);
        Matcher clock = CLOCK.matcher(cell);
        boolean hasClock = clock.find();
        String date = hasClock ? cell.substring(0, clock.start()) : cell;
        Matcher open = YEAR_LAST.matcher(date);
        boolean endsInYear = open.matches();
        try {
            return Optional.of(new Moment(
                    Optional.of(date)
                            .filter(text -> !text.isEmpty())
                            .map(text -> endsInYear ? withYearLast(open, form) : date(text)),
                    hasClock ? ofDay(clock) : 0,
                    hasClock && clock.group(5) != null
                            ? ZoneOffset.of(clock.group(5)).getTotalSeconds()
                            : 0,
                    endsInYear));
        } catch (DateTimeException noDate) {
            return Optional.empty();
        }
    }

    LocalDate dateOrEpoch() {
        return date.orElse(LocalDate.EPOCH);
    }

    /** Returns the seconds since 1970 began in UTC. */
    double seconds() {
        return (double) (dateOrEpoch().toEpochDay() * SECONDS_PER_DAY) + ofDay - offset;
    }

    double hours() {
        return ofDay / 3600;
    }

    private static LocalDate withYearLast(Matcher parts, DateForm form) {
        int first = number(parts, 1, 0);
        int second = number(parts, 2, 0);
        boolean isOpen = first != second && Math.max(first, second) <= Month.DECEMBER.getValue();
        if (form == DateForm.UNAMBIGUOUS && isOpen) {
            throw new DateTimeException(parts.group());
        }
        boolean hasDayFirst = form == DateForm.UNAMBIGUOUS ? first > second : form == DateForm.DAY_FIRST;
        return LocalDate.of(year(parts, 3), hasDayFirst ? second : first, hasDayFirst ? first : second);
    }

    private static double ofDay(Matcher clock) {
        int hour = number(clock, 1, 0);
        String half = clock.group(4);

        return 3600.0 * (half == null ? hour : hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0))
                + 60 * number(clock, 2, 0)
                + Double.parseDouble(
                        Objects.requireNonNullElse(clock.group(3), "0").replace(',', '.'));
    }

    private static LocalDate date(String text) {
        Matcher parts = YEAR_FIRST.matcher(text);
        if (parts.matches()) {
            return LocalDate.of(number(parts, 1, 0), number(parts, 2, 0), number(parts, 3, 1));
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
