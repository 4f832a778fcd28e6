package io.zonal.validation.directions;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.chains.Chain;
import io.zonal.validation.Signal;
import java.util.List;

/** Judges one estimator on held-out rows, as {@code auto} judges many. */
public final class Validation {

    /** A smooth link of more indices than this needs more rows than tables have. */
    public static final int HIGHEST_RANK = 6;

    private final DirectionSelection selection;

    /** Takes a chain, whose directions are judged as they are, and not refined. */
    public Validation(Chain chain, Core core) {
        this.selection = new DirectionSelection(
                new PlainSearch(List.of(chain), core),
                Math.min(HIGHEST_RANK, chain.highestRank()),
                Signal.LEVEL,
                false,
                core);
    }

    /** Returns the estimator, at the rank that held-out rows support. */
    public Estimator choosingRank() {
        return selection;
    }

    /** Adds how well the estimator predicts held-out rows, if some can be held out. */
    public Estimate check(Estimate estimate, Problem problem) {
        CrossValidation comparison = new CrossValidation(problem, selection);
        if (comparison.folds().isEmpty() || comparison.winner().isEmpty()) {
            problem.warn("the rows are too few to test the model on some of them");
            return estimate;
        }
        return SelectionNotes.explained(estimate, comparison.winner(), comparison, problem);
    }
}
