package io.zonal.runner.sweep;

import java.io.Serializable;

/**
 * What came of a run.
 *
 * @param overlap the smallest cosine with the true directions; 0 without a result, or with the wrong rank
 * @param message why there is no result
 */
public record Outcome(Run run, Status status, double overlap, int rank, double seconds, String message)
        implements Serializable {
    /** How a run ended. */
    public enum Status {
        /** With directions. */
        OK,
        /** The estimator declined the problem. */
        REFUSED,
        /** A plugin broke. */
        FAILED
    }
}
