package io.zonal.runner;

import io.zonal.api.Matrix;

/** What message passing reaches when rows and Gaussian predictors are both many, by its state evolution. */
public final class MessagePassingLimits {
    private final double weakRecovery;
    private final Matrix curve;

    MessagePassingLimits(double weakRecovery, Matrix curve) {
        this.weakRecovery = weakRecovery;
        this.curve = curve;
    }

    /** Returns the rows per predictor above which it does better than chance. */
    public double weakRecovery() {
        return weakRecovery;
    }

    /** Returns ascending rows of two numbers: a mean squared overlap, and the rows per predictor that reach it. */
    public Matrix curve() {
        return curve;
    }
}
