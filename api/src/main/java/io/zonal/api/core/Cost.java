package io.zonal.api.core;

/** What a computation would take by the best route: the fastest that fits in memory, or else the smallest. */
public interface Cost {
    /** Returns that route. */
    Route route();

    /** Returns the estimated time, in multiply-adds of a vector kernel. One core does about 2e10 in a second. */
    double work();

    /** Returns the estimated working memory. */
    double bytes();

    /** Returns whether that much memory is there. */
    boolean fits();
}
