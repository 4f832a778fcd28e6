package io.zonal.api.spi;

/** How well a model, or an estimator's directions, predicted rows that it had not seen. */
public final class Trial {
    private final String estimator;
    private final int rank;
    private final double gain;
    private final double standardError;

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
    public Trial(String estimator, int rank, double gain, double standardError, Role role) {
        this.estimator = estimator;
        this.rank = rank;
        this.gain = gain;
        this.standardError = standardError;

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

    /** Returns the share that it removed of a model's deviance, or for directions, of the error in predicting the whole law of the label. */
    public double gain() {
        return gain;
    }

    /** Returns the standard error of that gain. */
    public double standardError() {
        return standardError;
    }

    /** Returns its part in the comparison. */
    public Role role() {
        return role;
    }
}
