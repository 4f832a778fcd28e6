package io.zonal.api.spi;

import java.util.OptionalDouble;

/** How well one estimator's directions predicted rows that it had not seen. */
public final class Trial {
    private final String estimator;
    private final int rank;
    private final double gain;
    private final double standardError;
    private final OptionalDouble quality;
    private final Role role;

    /** Its part in the comparison. */
    public enum Role {
        /** It won. */
        CHOSEN,
        /** It could have won. */
        RIVAL,
        /** It is shown only for comparison. */
        BASELINE
    }

    /** Records a trial. */
    public Trial(String estimator, int rank, double gain, double standardError, OptionalDouble quality, Role role) {
        this.estimator = estimator;
        this.rank = rank;
        this.gain = gain;
        this.standardError = standardError;
        this.quality = quality;
        this.role = role;
    }

    /** Returns what was tried. */
    public String estimator() {
        return estimator;
    }

    /** Returns the number of directions. */
    public int rank() {
        return rank;
    }

    /** Returns the share that they removed of the error in predicting the whole law of the label. */
    public double gain() {
        return gain;
    }

    /** Returns the standard error of that gain. */
    public double standardError() {
        return standardError;
    }

    /** Returns the R squared of a smooth link on them, or for classes its accuracy, if one was fitted. */
    public OptionalDouble quality() {
        return quality;
    }

    /** Returns its part in the comparison. */
    public Role role() {
        return role;
    }
}
