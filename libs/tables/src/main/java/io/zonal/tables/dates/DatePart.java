package io.zonal.tables.dates;

import java.time.LocalDate;
import java.util.List;

/** A predictor that a date gives. */
public enum DatePart {
    /** The year with its fraction; or for a time without a date, the hour. */
    TREND("trend", 0),
    /** The months since New Year. */
    SEASON("time of year", 12),
    /** The position among the {@link #WEEKDAYS}. */
    WEEKDAY("weekday", 0),
    /** The hours since midnight, as the cell has them. */
    HOUR("hour", 24);

    /** The levels of a weekday. */
    public static final List<String> WEEKDAYS =
            List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");

    /** The length of a year of the trend. */
    public static final double SECONDS_PER_YEAR = 365.2425 * Moment.SECONDS_PER_DAY;

    private final String words;
    private final double period;

    DatePart(String words, double period) {
        this.words = words;
        this.period = period;
    }

    /** Returns what results call this part of a column. */
    public String nameIn(String column) {
        return column + " (" + words + ")";
    }

    /** Returns the value at which a cycle is back at 0; 0 for a part that is none. */
    public double period() {
        return period;
    }

    double of(Moment moment) {
        LocalDate date = moment.dateOrEpoch();
        return switch (this) {
            case TREND ->
                moment.date().isPresent()
                        ? LocalDate.EPOCH.getYear() + moment.seconds() / SECONDS_PER_YEAR
                        : moment.hours();
            case SEASON -> date.getMonthValue() - 1 + (date.getDayOfMonth() - 1.0) / date.lengthOfMonth();
            case WEEKDAY -> date.getDayOfWeek().getValue() - 1;
            case HOUR -> moment.hours() % period;
        };
    }
}
