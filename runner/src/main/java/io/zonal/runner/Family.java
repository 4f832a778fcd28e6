package io.zonal.runner;

import io.zonal.model.ExponentialFamily;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The law of the target around its mean, which sets how errors are weighed and on what scale the model is smooth. */
public enum Family {
    /** Binomial or multinomial for classes and for 0 or 1; otherwise Gaussian, but held-out rows choose for a skewed target that is never negative. */
    AUTO(null),
    /** Any number, with noise of one size. */
    GAUSSIAN(ExponentialFamily.GAUSSIAN),
    /** Two classes, or a share from 0 to 1. The model is of the log odds. */
    BINOMIAL(ExponentialFamily.BINOMIAL),
    /** Several classes. */
    MULTINOMIAL(ExponentialFamily.MULTINOMIAL),
    /** A count, or any number that is never negative, whose variance grows with its mean. The model is of the log mean. */
    POISSON(ExponentialFamily.POISSON),
    /** An amount that is often 0, such as a claim, whose variance grows as the power 1.5 of its mean. The model is of the log mean. */
    TWEEDIE(ExponentialFamily.TWEEDIE),
    /** A positive number, such as a price, whose spread is in proportion to its mean. The model is of the log mean. */
    GAMMA(ExponentialFamily.GAMMA);

    private final @Nullable ExponentialFamily law;

    Family(@Nullable ExponentialFamily law) {
        this.law = law;
    }

    /** Returns the law that it names, unless it leaves the choice to the fit. */
    Optional<ExponentialFamily> law() {
        return Optional.ofNullable(law);
    }

    static Family naming(ExponentialFamily law) {
        return Arrays.stream(values())
                .filter(family -> family.law == law)
                .findFirst()
                .orElseThrow();
    }
}
