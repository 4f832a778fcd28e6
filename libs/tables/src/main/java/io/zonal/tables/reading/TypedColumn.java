package io.zonal.tables.reading;

import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.dates.DateColumn;
import io.zonal.tables.dates.DatePart;
import java.io.Serializable;
import java.util.List;

/**
 * How one column is read.
 *
 * @param reason why it was set aside, or what is odd about a predictor; or nothing
 * @param levels its sorted values, whose positions are stored; any other value is stored as their number
 * @param listsAll whether it has no other values
 * @param insisted whether the user asked for it
 */
public record TypedColumn(
        String name, Role role, String reason, Kind kind, List<String> levels, boolean listsAll, boolean insisted)
        implements Serializable {
    /** A column with more levels keeps only those that each have more than one row in this many. */
    public static final int MOST_LEVELS = 10_000;

    /** What is stored. */
    public enum Kind {
        /** Numbers, which may yet turn out to be names. */
        NUMBERS,
        /** Numbers that are known to be none. */
        AMOUNTS,
        LEVELS,
        /** The levels false and true. */
        BOOLEANS
    }

    static TypedColumn numbers(String name, Role role, boolean insisted) {
        return new TypedColumn(name, role, "", Kind.NUMBERS, List.of(), true, insisted);
    }

    static TypedColumn amounts(String name, Role role, boolean insisted) {
        return new TypedColumn(name, role, "", Kind.AMOUNTS, List.of(), true, insisted);
    }

    static TypedColumn partOf(DateColumn column, DatePart part) {
        String name = part.nameIn(column.name());
        return part == DatePart.WEEKDAY
                ? new TypedColumn(name, Role.PREDICTOR, "", Kind.LEVELS, DatePart.WEEKDAYS, true, false)
                : amounts(name, Role.PREDICTOR, false);
    }

    static TypedColumn booleans(String name, Role role, boolean insisted) {
        return new TypedColumn(name, role, "", Kind.BOOLEANS, List.of("false", "true"), true, insisted);
    }

    static TypedColumn unread(String name, Role role, String reason) {
        return new TypedColumn(name, role, reason, Kind.NUMBERS, List.of(), true, false);
    }

    /** Returns whether it is stored as positions among its levels. */
    public boolean hasLevels() {
        return kind == Kind.LEVELS || kind == Kind.BOOLEANS;
    }

    /** Returns whether it is stored as numbers that may stand for levels. */
    public boolean mayBeNames() {
        return kind == Kind.NUMBERS;
    }
}
