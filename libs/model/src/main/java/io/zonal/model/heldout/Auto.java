package io.zonal.model.heldout;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Refinement;
import io.zonal.toolkit.Responses;
import java.util.Collections;
import java.util.Comparator;

/** Holds a {@link Contest}, and fits the winner again on all rows. Given a start, it only refines that. */
public record Auto(Contest.Rules rules, Core core) implements Estimator {
    private static final int FEWEST_ROWS = 20;
    private static final int STEPS = 20;

    /** An estimator that strays further than this on all rows has lost what the held-out rows confirmed. */
    private static final double LEAST_AGREEMENT = 0.5;

    @Override
    public Estimate estimate(Problem problem) {
        if (problem.start().isPresent()) {
            return refined(problem.start().get(), problem);
        }
        if (problem.samples().rows() < FEWEST_ROWS) {
            throw new BadInputException("to hold some rows out takes at least " + FEWEST_ROWS
                    + " rows; name an estimator and a rank instead, such as --estimator linear --rank 1");
        }
        double[] labels = core.moments().sortedLabels(problem.samples(), 0, 1 << 16);
        if (labels[1] == labels[labels.length - 2]) {
            return unchecked(problem, "the target takes one value in nearly all rows");
        }
        Contest contest = new Contest(problem, rules, core);
        if (!contest.wasHeld()) {
            return unchecked(problem, "there are too few distinct rows to hold some out");
        }
        if (contest.standings().all().isEmpty()) {
            throw new BadInputException(String.join("; ", contest.skipped()));
        }
        problem.announce("fitting the winner on all rows");
        Estimate estimate = contest.winner()
                .map(winner -> refit(winner, problem.withRank(winner.rank())))
                .orElse(nothing(problem));
        return Verdict.explained(estimate, contest, problem);
    }

    private Estimate unchecked(Problem problem, String cause) {
        if (problem.isRankOpen()) {
            problem.warn(cause + ", so no direction could be tested; --rank 1 gives one all the same");
            return nothing(problem);
        }
        Candidate simplest = rules.candidates().stream()
                .filter(candidate -> candidate.highestRank() >= problem.rank())
                .max(Comparator.comparing(candidate -> candidate.degree() == 2))
                .orElseThrow();
        problem.warn(cause + ", so " + simplest.name() + " was used without a check");
        return simplest.estimator().estimate(problem);
    }

    private Estimate refit(Standings.Standing winner, Problem problem) {
        Subspace confirmed = Collections.max(
                        winner.attempts(),
                        Comparator.comparingDouble(attempt -> attempt.score().gain()))
                .directions();
        if (confirmed.rank() == confirmed.dimension()) {
            Refinement refinement = new Refinement(problem, Responses.Kind.LAW, core);
            return Estimate.of(
                    refinement.ordered(refinement.smoothers().best(confirmed).smoother()));
        }
        return winner.entry()
                .unrefined()
                .map(candidate -> candidate.estimator().estimate(problem))
                .filter(again -> rules.leapDegree().isEmpty()
                        || core.algebra().overlap(again.subspace(), confirmed) > LEAST_AGREEMENT)
                .orElseGet(() -> refined(confirmed, problem));
    }

    private Estimate refined(Subspace start, Problem problem) {
        Refinement refinement = new Refinement(problem, Responses.Kind.LAW, core);
        return Estimate.of(refinement.finish(refinement.fine(start, STEPS).smoother()));
    }

    private static Estimate nothing(Problem problem) {
        return Estimate.of(Subspace.none(problem.samples().dimension()));
    }
}
