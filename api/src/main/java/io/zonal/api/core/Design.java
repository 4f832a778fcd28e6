package io.zonal.api.core;

/** Rows {@code x_i} in memory, for methods that keep a state for each row or take small batches. Sums are doubles. Threads may share it. */
public interface Design {
    /** Returns the number of rows. */
    int rows();

    /** Returns a view of the rows from {@code from} up to {@code to}. */
    Design range(int from, int to);

    /** Returns {@code x_i . vectors[k]} at {@code [k][i]}. */
    double[][] times(double[][] vectors);

    /** Adds {@code sum_i factors[k][i] x_i} to each {@code sums[k]}. */
    void addTransposed(double[][] factors, double[][] sums);
}
