package io.zonal.model.heldout;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Chain;
import java.util.List;
import java.util.OptionalInt;

/** Judges one estimator on held-out rows, as {@code auto} judges many. */
public final class Validation {
    public static final double LEVEL = 0.01;
    public static final int HIGHEST_RANK = 6;

    private final Contest.Rules rules;
    private final Core core;

    /** Takes a chain, whose directions are judged as they are, and not refined. */
    public Validation(Chain chain, Core core) {
        Candidate only = new Candidate(chain.toString(), 0, chain.highestRank(), chain);
        this.rules = new Contest.Rules(
                List.of(only), OptionalInt.empty(), Math.min(HIGHEST_RANK, only.highestRank()), LEVEL);
        this.core = core;
    }

    /** Returns the estimator, at the rank that held-out rows support. */
    public Estimator choosingRank() {
        return new Auto(rules, core);
    }

    /** Adds how well the estimator predicts held-out rows, if some can be held out. */
    public Estimate check(Estimate estimate, Problem problem) {
        Contest contest = new Contest(problem, rules, core);
        if (!contest.wasHeld() || contest.winner().isEmpty()) {
            problem.warn("the rows are too few to test the model on some of them");
            return estimate;
        }
        return Verdict.explained(estimate, contest, problem);
    }
}
