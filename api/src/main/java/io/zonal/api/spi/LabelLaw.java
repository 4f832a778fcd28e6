package io.zonal.api.spi;

/** The law of the label at one input. With it, the planner can integrate instead of sampling. */
public interface LabelLaw {
    /** Returns the probability that the label is at most {@code value}. */
    double cumulative(double value);

    /** Returns the mean. */
    double mean();

    /** Returns the variance. */
    double variance();
}
