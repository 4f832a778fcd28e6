package io.zonal.api.data;

import java.io.Serializable;

/**
 * A few hundred consecutive rows of {@link Samples}, each split as {@code x = r z} with {@code |z| = 1}. A row at the
 * origin has {@code r = 0} and {@code z = 0}. Only the core makes blocks; pass them to {@link Kernels} for fast loops.
 */
public interface Block extends Serializable {
    /** Returns the number of rows, which may be 0. */
    int rows();

    /** Returns the length of {@code z}. */
    int dimension();

    /** Returns one coordinate of a row's unit direction {@code z}. */
    float direction(int row, int coordinate);

    /** Returns a row's length {@code r}. */
    double radius(int row);

    /** Returns one of a row's labels. */
    double label(int row, int column);

    /** Returns a row's weight: 1 unless the samples were reweighted. */
    double weight(int row);
}
