package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;

/** How the outputs {@code eta} of a link give the mean, and how an error in it is weighed. */
public enum ExponentialFamily {
    /** The mean is {@code eta}, and the variance is constant. */
    GAUSSIAN(0),
    /** The chance is {@code 1 / (1 + exp(-eta))}. */
    BINOMIAL(0),
    /** Each class has its own {@code eta}, and a chance in proportion to its exponential. */
    MULTINOMIAL(0),
    /** The mean is {@code exp(eta)}, and the variance in proportion to it. */
    POISSON(1),
    /** The mean is {@code exp(eta)}, and the variance in proportion to its power 1.5, as for a sum of a random number of amounts. */
    TWEEDIE(1.5),
    /** The mean is {@code exp(eta)}, and the standard deviation in proportion to it. */
    GAMMA(2);

    /** Keeps chances off 0 and 1. */
    public static final double LARGEST_LOG_ODDS = 30;

    /** Keeps a mean, and its square, within the range of doubles. */
    public static final double LARGEST_LOG = 300;

    /** A chance is never taken to be less, so that one row cannot make a loss infinite. */
    private static final double LEAST_CHANCE = 1e-15;

    private static final int NEWTON_STEPS = 20;

    private final double power;

    ExponentialFamily(double power) {
        this.power = power;
    }

    /** Returns whether the mean is {@code exp(eta)}. */
    public boolean isLogarithmic() {
        return power > 0;
    }

    /** Returns the power of such a mean that the variance is in proportion to. */
    public double power() {
        return power;
    }

    private double mean(double eta) {
        return switch (this) {
            case GAUSSIAN -> eta;
            case BINOMIAL -> 1 / (1 + Math.exp(-Math.max(-LARGEST_LOG_ODDS, Math.min(LARGEST_LOG_ODDS, eta))));
            case MULTINOMIAL, POISSON, TWEEDIE, GAMMA -> Math.exp(Math.max(-LARGEST_LOG, Math.min(LARGEST_LOG, eta)));
        };
    }

    /** Returns the mean of each output. */
    public double[] means(double... eta) {
        if (this != MULTINOMIAL) {
            return new double[] {mean(eta[0])};
        }
        double top = Doubles.max(eta);
        double[] odds = new double[eta.length];
        double sum = 0;
        for (int c = 0; c < odds.length; c++) {
            odds[c] = Math.exp(Math.max(-LARGEST_LOG_ODDS, eta[c] - top));
            sum += odds[c];
        }
        return Vectors.scaled(1 / sum, odds);
    }

    /** Returns the derivative of a mean in its {@code eta}. */
    public double slope(double mean) {
        return this == GAUSSIAN ? 1 : isLogarithmic() ? mean : mean * (1 - mean);
    }

    /**
     * Returns twice the log-likelihood that some means lose beside perfect ones.
     *
     * @param label a number, or the position of a class; a class of -1 had no chance
     * @param means the mean alone, or the chance of each class
     */
    public double deviance(double label, double... means) {
        if (means.length > 1) {
            return -2 * Math.log(Math.max(LEAST_CHANCE, label < 0 ? 0 : means[(int) label]));
        }
        double mean = means[0];
        return switch (this) {
            case GAUSSIAN -> (label - mean) * (label - mean);
            case BINOMIAL, MULTINOMIAL -> 2 * (logRatio(label, mean) + logRatio(1 - label, 1 - mean));
            case POISSON -> 2 * (logRatio(label, mean) - label + mean);
            case TWEEDIE -> 4 * Math.pow(Math.sqrt(label) - Math.sqrt(mean), 2) / Math.sqrt(mean);
            case GAMMA -> 2 * (label / mean - 1 - Math.log(label / mean));
        };
    }

    /** Returns {@code y log(y / mean)}, which is 0 at 0. */
    private static double logRatio(double y, double mean) {
        return y == 0 ? 0 : y * Math.log(y / mean);
    }

    /** Returns what to add to each row's {@code eta}, for a lone output, so that the means add up to the labels. */
    public double balancingShift(double[] labels, double[] eta, RowTags tags) {
        double shift = 0;
        double before = Double.POSITIVE_INFINITY;
        for (int step = 0; step < (this == BINOMIAL ? NEWTON_STEPS : 1) && Math.abs(shift - before) > 1e-9; step++) {
            before = shift;
            double wanted = 0;
            double given = 0;
            double slope = 0;
            for (int i = 0; i < labels.length; i++) {
                double mean = mean(eta[i] + shift);
                wanted += tags.weight(i) * labels[i];
                given += tags.weight(i) * mean;
                slope += tags.weight(i) * slope(mean);
            }
            double newton = (wanted - given) / slope;
            shift += switch (this) {
                case GAUSSIAN -> newton;
                // Newton's step overshoots where the chances are near 0 or 1.
                case BINOMIAL, MULTINOMIAL -> Math.max(-1, Math.min(1, newton));
                case POISSON, TWEEDIE, GAMMA -> Math.log(Math.max(Double.MIN_NORMAL, wanted) / given);
            };
        }
        return shift;
    }
}
