package io.zonal.tables.dates;

import java.io.Serializable;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** How long some dates go on, and how fine they are. */
final class DateSpan implements Serializable {
    private static final long serialVersionUID = 1;

    /** A cycle can be told from the trend only once it has come round again: these many days, for a year, a week and a day. */
    private static final int YEAR_AGAIN = 390;

    private static final int WEEK_AGAIN = 13;
    private static final int DAY_AGAIN = 1;

    private final BitSet months = new BitSet();
    private final BitSet weekdays = new BitSet();
    private final BitSet minutes = new BitSet();

    /** The days of the month, of which the last counts as 0. */
    private final BitSet daysOfMonth = new BitSet();

    private double first = Double.POSITIVE_INFINITY;
    private double last = Double.NEGATIVE_INFINITY;
    private long read;
    private long unread;

    void add(Optional<Moment> cell) {
        cell.ifPresentOrElse(this::add, () -> unread++);
    }

    private void add(Moment moment) {
        read++;
        first = Math.min(first, moment.seconds());
        last = Math.max(last, moment.seconds());
        minutes.set((int) (60 * moment.hours()));
        moment.date().ifPresent(this::add);
    }

    private void add(LocalDate date) {
        months.set(date.getMonthValue());
        weekdays.set(date.getDayOfWeek().getValue() - 1);
        daysOfMonth.set(date.getDayOfMonth() % date.lengthOfMonth());
    }

    void merge(DateSpan other) {
        months.or(other.months);
        weekdays.or(other.weekdays);
        minutes.or(other.minutes);
        daysOfMonth.or(other.daysOfMonth);
        first = Math.min(first, other.first);
        last = Math.max(last, other.last);
        read += other.read;
        unread += other.unread;
    }

    long unread() {
        return unread;
    }

    boolean isMostlyRead() {
        return read > unread;
    }

    boolean hasOnlyFirstDays() {
        return daysOfMonth.cardinality() == 1 && daysOfMonth.get(1);
    }

    boolean hasOneMonth() {
        return months.cardinality() == 1;
    }

    double days() {
        return (last - first) / Moment.SECONDS_PER_DAY;
    }

    List<DatePart> parts(boolean needsTrend) {
        double span = days();
        boolean hasDates = !months.isEmpty();
        // Times without a date are times of day, unless they run past midnight, as durations may.
        boolean isClock = !hasDates && !needsTrend && last <= Moment.SECONDS_PER_DAY;
        return Arrays.stream(DatePart.values())
                .filter(part -> switch (part) {
                    case TREND -> needsTrend || (span > 0 && !isClock);
                    case SEASON -> span > YEAR_AGAIN && months.cardinality() > 1;
                    case WEEKDAY -> span >= WEEK_AGAIN && weekdays.cardinality() > 1 && daysOfMonth.cardinality() > 1;
                    case HOUR -> minutes.cardinality() > 1 && (hasDates ? span > DAY_AGAIN : isClock);
                })
                .toList();
    }
}
