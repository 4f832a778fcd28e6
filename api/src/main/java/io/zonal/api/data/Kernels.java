package io.zonal.api.data;

/**
 * The core's fast loops over one block. An instance holds scratch space, so it is only valid during the call that
 * receives it.
 */
public interface Kernels {
    /** Returns {@code z . v} for each row. */
    double[] project(Block block, double[] v);

    /** Returns the unit-variance Gegenbauer polynomial {@code Q_degree(z . v)} for each row; {@code |v| = 1}. */
    double[] gegenbauer(Block block, int degree, double[] v);

    /** Adds {@code sum_i factors[i] z_i} to {@code sum}. */
    void addFirstMoment(Block block, double[] factors, double[] sum);

    /** Adds the lower triangle of {@code sum_i factors[i] z_i z_i'}, row by row, to {@code sum}. */
    void addSecondMoment(Block block, double[] factors, double[] sum);
}
