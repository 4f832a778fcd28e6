package io.zonal.api.core;

import io.zonal.api.Matrix;

/** The mean and covariance (with divisor {@code m}) of some columns. */
public interface Spread {
    /** Returns the mean of each column. */
    double[] mean();

    /** Returns the covariance. A constant column has a variance of exactly 0. */
    Matrix covariance();

    /** Returns the mean of {@code |x - mean|^4}, which sets the sampling noise of the covariance. */
    double fourthMoment();
}
