package io.zonal.tables.source;

import java.io.Serializable;

/** Turns the cells of a row into numbers, with NaN for a gap. */
public interface RowEncoder extends Serializable {
    /** Returns the number of predictors that it writes. */
    int width();

    /** Returns whether it reads a column as numbers, so that a word there is a fault. */
    boolean readsNumbers(int column);

    /** Writes a row's predictors, adds its gaps to the count of each column of the source, and returns its target. */
    double encode(Row row, double[] predictors, long[] gaps);
}
