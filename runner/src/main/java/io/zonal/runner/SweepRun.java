package io.zonal.runner;

import io.zonal.simulation.sweep.Outcome;
import io.zonal.simulation.sweep.Run;
import java.util.List;
import java.util.Optional;

/**
 * One fit of a sweep.
 *
 * @param overlap the smallest cosine with the true directions; 0 without a result, or with the wrong rank
 * @param cosines those of all principal angles, the largest first
 * @param seconds those of the estimator, with drawing its rows
 * @param fault why there is no result, if the estimator refused or broke
 */
public record SweepRun(
        String estimator,
        String link,
        String inputs,
        int dimension,
        long samples,
        long seed,
        double overlap,
        List<Double> cosines,
        int rank,
        double seconds,
        List<String> warnings,
        Optional<String> fault) {
    static SweepRun of(Outcome outcome) {
        Run run = outcome.run();
        return new SweepRun(
                run.series().estimator(),
                run.series().link(),
                run.series().inputs(),
                run.dimension(),
                run.samples(),
                run.seed(),
                outcome.overlap(),
                outcome.cosines(),
                outcome.rank(),
                outcome.seconds(),
                outcome.warnings(),
                Optional.of(outcome.message()).filter(any -> outcome.status() != Outcome.Status.OK));
    }
}
