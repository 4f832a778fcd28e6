package io.zonal.runner;

import io.zonal.api.Matrix;

/** What message passing reaches when rows and Gaussian predictors are both many, by its state evolution. */
public final class MessagePassingLimits {
    private final double weakRecovery;
    private final Matrix curve;
    private final int directions;

    MessagePassingLimits(double weakRecovery, Matrix curve, int directions) {
        this.directions = directions;
        this.weakRecovery = weakRecovery;
        this.curve = curve;
    }

    /** Returns the rows per predictor above which it does better than chance. */
    public double weakRecovery() {
        return weakRecovery;
    }

    /** Returns ascending rows of two numbers: the mean squared overlap over all the link's directions, and the rows per predictor that reach it. */
    public Matrix curve() {
        return curve;
    }

    /** Returns how many directions it can find: those that leaps of degree 1 and 2 reach. The curve ends with them. */
    public int directions() {
        return directions;
    }
}
