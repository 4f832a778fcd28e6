package io.zonal.api.core;

import io.zonal.api.Matrix;

/** Moments of the rows {@code (x, y)}, with the label last, overall and within slices of the label. */
public interface SlicedMoments {
    /** Returns the number of slices. */
    int slices();

    /** Returns the total weight of a slice. */
    double weight(int slice);

    /** Returns the mean of all rows. */
    double[] mean();

    /** Returns the mean of a slice that has rows. */
    double[] mean(int slice);

    /** Returns the covariance of all rows, with their weight as divisor. */
    Matrix covariance();

    /** Returns the covariance of a slice that has rows, if that was asked for. */
    Matrix covariance(int slice);

    /** Returns the largest size of the excess kurtosis of a predictor, before any mixing. It is 0 for a Gaussian. */
    double excessKurtosis();
}
