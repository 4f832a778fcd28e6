package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoothers;
import io.zonal.validation.directions.Refit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** How each kind of winner is fitted again on all rows. */
record Refits(List<Candidate> refiners, Core core) {
    /** An estimator that strays further than this on all rows has lost what the held-out rows confirmed. */
    private static final double LEAST_AGREEMENT = 0.5;

    /** Runs a candidate afresh. If it strays or refuses, the confirmed directions are polished instead. */
    Refit rerunning(Candidate starter) {
        return (confirmed, problem) -> unlessRefused(starter, problem)
                .filter(again -> core.algebra().overlap(again.subspace(), confirmed) > LEAST_AGREEMENT)
                .or(() -> polishedByAny(confirmed, problem))
                .orElse(Estimate.of(confirmed));
    }

    /** Has a candidate polish the confirmed directions. */
    Refit polishing(Candidate candidate) {
        return (confirmed, problem) -> polished(candidate, confirmed, problem).orElse(Estimate.of(confirmed));
    }

    /** Has each refiner polish a start, and returns the result with the least training loss. */
    Optional<Estimate> polishedByAny(Subspace start, Problem problem) {
        List<Estimate> results = refiners.stream()
                .filter(refiner -> refiner.reaches(start.rank()))
                .flatMap(refiner -> polished(refiner, start, problem).stream())
                .toList();
        if (results.size() < 2) {
            return results.stream().findFirst();
        }
        Smoothers smoothers = new Refinement(problem, Responses.Kind.LAW, core).smoothers();
        return results.stream()
                .min(Comparator.comparingDouble(
                        result -> smoothers.best(result.subspace()).loss()));
    }

    private static Optional<Estimate> polished(Candidate candidate, Subspace start, Problem problem) {
        return unlessRefused(
                        candidate,
                        problem.withRank(start.rank()).withStart(start).withStage(Problem.Stage.POLISH))
                .map(estimate -> Estimate.of(estimate.subspace()));
    }

    private static Optional<Estimate> unlessRefused(Candidate candidate, Problem problem) {
        try {
            return Optional.of(candidate.step().estimate(problem));
        } catch (BadInputException refusal) {
            problem.warn(candidate.name() + " was skipped on all rows: " + refusal.getMessage());
            return Optional.empty();
        }
    }
}
