package io.zonal.api.core;

import io.zonal.api.data.RowTags;

/** Some raw rows in memory, in double precision and in random order. Identical rows lie side by side. */
public interface RawSample {
    /** Returns the number of rows. */
    int rows();

    /** Returns one predictor, for reading only. */
    double[] column(int index);

    /** Returns a copy of the labels. */
    double[] labels();

    /** Returns each row's point of [0, 1), by which {@link io.zonal.api.data.Samples#fold} keeps it or not. */
    double[] foldPoints(long seed);

    /** Returns whether that fold keeps each row. */
    boolean[] fold(long seed, double from, double to);

    /** Returns what is known of the rows beside their values. */
    RowTags tags();
}
