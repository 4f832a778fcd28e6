package io.zonal.tables;

/** What happens to a row that lacks a predictor. A row that lacks the target is always left out of the fit. */
public enum Missing {
    /** A missing number becomes the column's median, and being missing gets a loading of its own. The model scores such rows. */
    FILL,
    /** The row is left out of the fit, and the model does not score such rows. */
    DROP
}
