package io.zonal.export;

import io.zonal.export.Expression.Variable;
import io.zonal.tables.dates.DateColumn;
import io.zonal.tables.dates.DatePart;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** The parts of a date, by arithmetic alone, as each language has a calendar of its own. */
final class DateSteps {
    private static final double SECONDS_PER_HOUR = 3600;

    /** The days from the last of February in the year 0 to 1970. */
    private static final int EPOCH = 719_469;

    private final Step.ReadDate read;
    private final Variable year;
    private final Variable month;
    private final Variable day;

    /** Those since 1970 began, and those of the month. */
    private final Variable days;

    private final Variable length;

    DateSteps(DateColumn column, List<String> gaps, Formula.Scope scope) {
        String name = column.name();
        this.read = new Step.ReadDate(
                name,
                gaps,
                scope.variable("gap"),
                Stream.of("first", "second", "third").map(scope::variable).toList(),
                scope.variable("is_year_first"),
                scope.variable("seconds"),
                scope.variable("zone"));
        scope.formula().steps.add(read);
        Variable first = read.numbers().get(0);
        Variable second = read.numbers().get(1);
        Variable third = read.numbers().get(2);
        Expression monthBeforeYear = switch (column.form()) {
            case DAY_FIRST -> second;
            case MONTH_FIRST -> first;
            // Where either could be the month, 0 refuses the row.
            case UNAMBIGUOUS, NUMBERS ->
                first.ifBelow(
                        12.5,
                        second.ifBelow(12.5, first.minus(second).abs().ifSet(Expression.of(0), first), first),
                        second);
        };
        this.year = scope.define(
                "year",
                read.isYearFirst()
                        .ifSet(
                                first,
                                third.ifBelow(69, third.plus(2000), third.ifBelow(100, third.plus(1900), third))));
        this.month = scope.define("month", read.isYearFirst().ifSet(second, monthBeforeYear));
        this.day = scope.define(
                "day", read.isYearFirst().ifSet(third, first.plus(second).minus(month)));
        this.days = scope.define("days", daysBefore(month).plus(day));
        this.length = scope.define("length", daysBefore(month.plus(1)).minus(daysBefore(month)));
        String complaint = "is no date such as 2024-03-15";
        scope.refuse(Expression.of(6), month.plus(-6.5).abs(), name, complaint);
        scope.refuse(day, Expression.of(1), name, complaint);
        scope.refuse(length, day, name, complaint);
        if (!List.of(DatePart.TREND, DatePart.HOUR).containsAll(column.parts())) {
            scope.refuse(year, Expression.of(1), name, "has no date");
        }
    }

    /** Counts years from March, so that a leap day comes last. Five months from then have 153 days. */
    private Expression daysBefore(Expression ofYear) {
        Expression years = ofYear.ifBelow(3, year.plus(-1), year);
        Expression months = ofYear.ifBelow(3, ofYear.plus(9), ofYear.plus(-3));
        return years.times(365)
                .plus(years.over(4).floor())
                .minus(years.over(100).floor())
                .plus(years.over(400).floor())
                .plus(months.times(153).plus(2).over(5).floor())
                .plus(-EPOCH);
    }

    Variable gap() {
        return read.gap();
    }

    Expression part(DatePart part) {
        Expression hours = read.seconds().over(SECONDS_PER_HOUR);
        return switch (part) {
            case TREND ->
                year.ifSet(
                        days.times(24 * SECONDS_PER_HOUR)
                                .plus(read.seconds())
                                .minus(read.zone())
                                .over(DatePart.SECONDS_PER_YEAR)
                                .plus(LocalDate.EPOCH.getYear()),
                        hours);
            case SEASON -> month.plus(-1).plus(day.plus(-1).over(length));
            case WEEKDAY -> remainder(days.plus(LocalDate.EPOCH.getDayOfWeek().getValue() - 1), 7);
            case HOUR -> remainder(hours, part.period());
        };
    }

    private static Expression remainder(Expression value, double period) {
        return value.minus(value.over(period).floor().times(period));
    }
}
