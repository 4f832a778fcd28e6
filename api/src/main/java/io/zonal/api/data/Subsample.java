package io.zonal.api.data;

import io.zonal.api.Matrix;

/** Samples that are few enough to look at all at once. Each result has one row per data row, in one fixed order. */
public interface Subsample extends Samples {
    /** Returns the indices {@code v . x}, one column for each row {@code v} of {@code directions}. */
    Matrix indices(Matrix directions);

    /** Returns {@code x}. */
    Matrix inputs();

    /** Returns the labels. */
    Matrix labels();

    /** Returns the weights, groups and times that the user gave the rows, or that were found in them. */
    RowTags tags();
}
