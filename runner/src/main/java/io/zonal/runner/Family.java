package io.zonal.runner;

/** The law of the target around its mean, which sets how errors are weighed and on what scale the model is smooth. */
public enum Family {
    /** Binomial or multinomial for classes and for 0 or 1; otherwise Gaussian, but held-out rows choose for a skewed target that is never negative. */
    AUTO,
    /** Any number, with noise of one size. */
    GAUSSIAN,
    /** Two classes, or a share from 0 to 1. The model is of the log odds. */
    BINOMIAL,
    /** Several classes. */
    MULTINOMIAL,
    /** A count, or any number that is never negative, whose variance grows with its mean. The model is of the log mean. */
    POISSON,
    /** An amount that is often 0, such as a claim, whose variance grows as the power 1.5 of its mean. The model is of the log mean. */
    TWEEDIE,
    /** A positive number, such as a price, whose spread is in proportion to its mean. The model is of the log mean. */
    GAMMA
}
