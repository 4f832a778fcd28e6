package io.zonal.estimators.auto.leap;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Shape;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Parallel;
import io.zonal.toolkit.Refinement;
import io.zonal.toolkit.Responses;
import io.zonal.toolkit.Smoother;
import io.zonal.toolkit.Smoothers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Adds one direction in each round. A round conditions on the directions so far, searches every degree for what that
 * reveals, and refines. It judges only by the loss on its own rows.
 *
 * @param earlier what the rounds below the start found, which may reach past it
 */
record Leap(int highestDegree, List<Finding> earlier, Core core) implements Estimator {
    /** A few seconds of one core, for each degree and round. A degree that would take more is given fewer rows. */
    private static final double WORK_LIMIT = 1e11;

    /** The same for a draft: a fraction of a second. */
    private static final double DRAFT_WORK_LIMIT = 6e9;

    /** On fewer rows, a degree that is dear enough to need thinning shows only noise. */
    private static final int FEWEST_ROWS = 1000;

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
            findings.addAll(search(known, refinement, problem));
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

    private List<Finding> search(Optional<Smoother> known, Refinement refinement, Problem problem) {
        Subspace span =
                known.map(Smoother::span).orElse(Subspace.none(problem.samples().dimension()));
        Samples rest = known.map(smoother -> ConditionalLabels.given(smoother, refinement, core))
                .orElse(refinement.smoothers().samples());
        return IntStream.rangeClosed(1, highestDegree)
                .boxed()
                .flatMap(
                        degree -> affordable(rest, degree, problem)
                                .map(rows -> Finding.of(span, rows, degree, problem.seed(), core))
                                .stream())
                .toList();
    }

    private Optional<Samples> affordable(Samples rest, int degree, Problem problem) {
        double limit = problem.stage() == Problem.Stage.DRAFT ? DRAFT_WORK_LIMIT : WORK_LIMIT;
        for (long rows = rest.rows(); rows >= Math.min(FEWEST_ROWS, rest.rows()); rows = rows * 4 / 5) {
            OptionalDouble work = Finding.work(new Shape(rows, rest.dimension(), rest.labelCount()), degree, core);
            if (degree == 1 || work.orElse(Double.POSITIVE_INFINITY) <= limit) {
                if (rows < problem.samples().rows()) {
                    problem.warn("to save time, 'leap' searched degree " + degree + " on part of the rows");
                }
                return Optional.of(rows == rest.rows() ? rest : rest.subsample((int) rows, problem.seed()));
            }
        }
        problem.warn("to save time, 'leap' skipped degree " + degree);
        return Optional.empty();
    }
}
