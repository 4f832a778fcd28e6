package io.zonal.model.explain;

/** Which way a column moves the prediction. */
public enum Trend {
    /** Up, over most of its range. */
    RISES,
    /** Down, over most of its range. */
    FALLS,
    /** Up over some of its range, and down over the rest. */
    TURNS,
    /** Up in some rows and down in others, as the other columns decide. */
    INTERACTS,
    /** It has levels, which have no order. */
    BY_LEVEL
}
