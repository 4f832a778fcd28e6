package io.zonal.api.spi;

/** A function that an estimator may evaluate wherever it likes, a limited number of times. It serves one thread. */
public interface Oracle {
    /** Returns the label at a point, which is in the coordinates of the samples. The label may be noisy. */
    double query(double[] x);

    /** Returns how many queries one estimate may make. */
    long budget();
}
