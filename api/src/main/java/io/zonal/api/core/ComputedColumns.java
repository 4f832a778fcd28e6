package io.zonal.api.core;

/** Columns of numbers that are computed a few hundred rows at a time, and so need not be stored. Threads may share them. */
public interface ComputedColumns {
    /** The columns at some rows. It serves one thread. */
    interface Part {
        /** Writes the entries of a column to the start of an array. */
        void fill(int column, double[] into);
    }

    /** Returns the number of columns. */
    int count();

    /** Returns the columns at so many rows, from one on. */
    Part part(int from, int rows);
}
