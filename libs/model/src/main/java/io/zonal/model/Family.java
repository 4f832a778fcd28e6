package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;

/** How the sum {@code eta} of a model's parts gives the mean, and how an error in it is weighed. */
public enum Family {
    /** The mean is {@code eta}, and the variance is constant. */
    GAUSSIAN,
    /** The chance is {@code 1 / (1 + exp(-eta))}. */
    BINOMIAL,
    /** Each class has its own {@code eta}, and a chance in proportion to its exponential. */
    MULTINOMIAL,
    /** The mean is {@code exp(eta)}, and the variance in proportion to it. */
    POISSON,
    /** The mean is {@code exp(eta)}, and the standard deviation in proportion to it. */
    GAMMA;

    /** Keeps exponentials finite, and chances off 0 and 1. */
    private static final double LARGEST = 30;

    /** Returns the mean of one output; for several classes, use {@link #means}. */
    public double mean(double eta) {
        return switch (this) {
            case GAUSSIAN -> eta;
            case BINOMIAL -> 1 / (1 + Math.exp(-Math.max(-LARGEST, Math.min(LARGEST, eta))));
            case POISSON, GAMMA, MULTINOMIAL -> Math.exp(eta);
        };
    }

    /** Returns the mean of each output. */
    public double[] means(double[] eta) {
        if (this != MULTINOMIAL) {
            return new double[] {mean(eta[0])};
        }
        double top = Doubles.max(eta);
        double[] odds = new double[eta.length];
        double sum = 0;
        for (int c = 0; c < odds.length; c++) {
            odds[c] = Math.exp(Math.max(-LARGEST, eta[c] - top));
            sum += odds[c];
        }
        return Vectors.scaled(1 / sum, odds);
    }

    /** Returns whether the mean is {@code exp(eta)}. */
    public boolean isLogarithmic() {
        return this == POISSON || this == GAMMA;
    }

    /** Returns whether the scale of the noise has to be estimated. */
    public boolean hasDispersion() {
        return this != BINOMIAL && this != MULTINOMIAL;
    }
}
