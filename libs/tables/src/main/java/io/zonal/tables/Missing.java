package io.zonal.tables;

/** What happens to a row that lacks a predictor. A row that lacks the target is always left out of the fit. */
public enum Missing {
    /** A gap has points of its own in the model, which scores such rows. Estimators get the column's median, and that it was missing. */
    FILL,
    /** The row is left out of the fit, and the model does not score such rows. */
    DROP
}
