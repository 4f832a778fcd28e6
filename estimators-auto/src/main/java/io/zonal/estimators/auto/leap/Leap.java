package io.zonal.estimators.auto.leap;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.smoothing.Finding;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoother;
import io.zonal.toolkit.smoothing.Smoothers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Adds one direction in each round. A round conditions on the directions so far, searches every degree for what that
 * reveals, and refines. It judges only by the loss on its own rows.
 *
 * @param earlier what the rounds below the start found, which may reach past it
 */
public record Leap(int highestDegree, List<Finding> earlier, Core core) implements Estimator {
    /** Returns one that starts afresh. */
    public static Estimator upTo(int highestDegree, Core core) {
        return new Leap(highestDegree, List.of(), core);
    }

    @Override
    public Estimate estimate(Problem problem) {
        Refinement refinement = new Refinement(problem, Responses.Kind.LAW, core);
        Subspace start = problem.start().orElse(Subspace.none(problem.samples().dimension()));
        if (start.rank() >= problem.rank()) {
            return Estimate.of(refinement.finish(refinement.polish(start)));
        }
        boolean draft = problem.stage() == Problem.Stage.DRAFT;
        List<Finding> findings = new ArrayList<>(earlier);
        Optional<Smoother> known = start.rank() == 0
                ? Optional.empty()
                : Optional.of(refinement.smoothers().best(start).smoother());
        for (int rank = start.rank() + 1; rank <= problem.rank(); rank++) {
            int next = rank;
            // While directions that showed together wait their turn, a hard search could only find them again.
            boolean waiting = findings.stream().anyMatch(finding -> finding.leapsTo() >= next);
            findings.addAll(new DegreeSearch(known, refinement, problem, core).upTo(highestDegree, !waiting));
            Smoother best = follow(findings, rank, refinement);
            known = Optional.of(draft && rank == problem.rank() ? best : refinement.polish(best.span()));
        }
        return Estimate.of(draft ? known.orElseThrow().span() : refinement.finish(known.orElseThrow()))
                .withPromisedRank(
                        findings.stream().mapToInt(Finding::leapsTo).max().orElse(0))
                .withContinuation(new Leap(highestDegree, List.copyOf(findings), core));
    }

    /** Refines each finding that reaches a rank a little, and returns the best. */
    private Smoother follow(List<Finding> findings, int rank, Refinement refinement) {
        List<Finding> reaching =
                findings.stream().filter(finding -> finding.reaches(rank)).toList();
        return Smoothers.least(Parallel.map(core, reaching.size(), k -> {
                    Finding finding = reaching.get(k);
                    // Directions that show only together have a link that few bumps cannot follow.
                    return finding.leapsTo() == rank
                            ? refinement.fine(finding.atRank(rank), Refinement.DRAFT_STEPS)
                            : refinement.draft(finding.atRank(rank));
                }))
                .orElseThrow()
                .smoother();
    }
}
