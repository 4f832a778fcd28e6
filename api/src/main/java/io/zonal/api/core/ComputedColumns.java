package io.zonal.api.core;

/** Columns of numbers that are computed a few hundred rows at a time, and so need not be stored. */
public interface ComputedColumns {
    /** Returns the number of columns. */
    int count();

    /** Writes so many entries of a column, from a row on, to the start of an array. */
    void fill(int column, int from, int rows, double[] into);
}
