package io.zonal.planner;

/** What an algorithm may do with the label. */
enum Queries {
    /** Apply any function to it. */
    ANY,
    /** Only multiply it by a function of the inputs. */
    CORRELATION
}
