package io.zonal.tables;

/** Whether the predictors are centred and made uncorrelated before fitting. Directions are in raw units either way. */
public enum Whitening {
    /** Follows the estimator's traits; otherwise whitens unless the rows already look centred and isotropic. */
    AUTO,
    /** Whitens. */
    ON,
    /** Leaves the predictors exactly as given. */
    OFF
}
