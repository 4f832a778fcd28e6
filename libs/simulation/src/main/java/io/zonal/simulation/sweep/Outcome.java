package io.zonal.simulation.sweep;

import java.io.Serializable;
import java.util.List;

/**
 * What came of a run.
 *
 * @param overlap the smallest cosine with the true directions; 0 without a result, or with the wrong rank
 * @param message why there is no result
 * @param cosines those of all principal angles with the true directions, the largest first
 */
public record Outcome(
        Run run,
        Status status,
        double overlap,
        int rank,
        double seconds,
        String message,
        List<Double> cosines,
        List<String> warnings)
        implements Serializable {
    /** Returns that of a run without a result. */
    public static Outcome without(Run run, Status status, String message) {
        return new Outcome(run, status, 0, 0, 0, message, List.of(), List.of());
    }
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
