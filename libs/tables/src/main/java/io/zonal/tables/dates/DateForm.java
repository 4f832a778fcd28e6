package io.zonal.tables.dates;

/** How the cells of a column of times are written. */
public enum DateForm {
    /** Plain numbers, such as the day of a study, which have no calendar. */
    NUMBERS,
    /** As in 15/3/2024. */
    DAY_FIRST,
    /** As in 3/15/2024. */
    MONTH_FIRST,
    /** Dates that need no such choice, as in 2024-03-15. */
    UNAMBIGUOUS
}
