package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.model.heldout.PlainSearch;
import io.zonal.model.heldout.Selection;
import io.zonal.model.heldout.Validation;
import io.zonal.toolkit.Chain;
import io.zonal.toolkit.Ellipticity;
import java.util.List;
import java.util.Optional;

/** What {@code auto} does when the link is unknown: it chooses among the candidates. Given a start, it only polishes that. */
record Auto(Optional<Integer> maxDegree, Optional<Integer> maxRank, double level, Catalogue catalogue, Core core)
        implements Estimator {
    /**
     * Where the predictors are far from elliptical, moments are only starts for the model, which can add directions itself. So
     * they get no more than this many weights in all: refining costs the square of that.
     */
    private static final int MOST_WEIGHTS = 160;

    /** The rank at which such starts stop, unless there are several classes, for which the model adds no directions. */
    private static final int HIGHEST_START = 3;

    @Override
    public Estimate estimate(Problem problem) {
        Candidates candidates = Candidates.in(catalogue, Trait.AUTO_CANDIDATE, highestDegree(), problem.hasWeights());
        if (problem.start().isEmpty()) {
            return selection(candidates, problem)
                    .estimate(problem)
                    .asStartForModel(maxRank.orElse(Math.max(Validation.HIGHEST_RANK, problem.classes() - 1)));
        }
        return new Refits(candidates.refiners(), core)
                .polishedByAny(problem.start().get(), problem)
                .orElseThrow(() -> new BadInputException("'auto' has no refiner that goes on from this start"));
    }

    private int highestDegree() {
        return maxDegree.orElse(HighDegrees.HIGHEST);
    }

    private int affordableRank(Problem problem) {
        int useful = problem.classes() > 2 ? Validation.HIGHEST_RANK : HIGHEST_START;
        return Ellipticity.isFar(problem, core)
                ? Math.max(2, Math.min(useful, MOST_WEIGHTS / problem.samples().dimension()))
                : Validation.HIGHEST_RANK;
    }

    /** With more predictors than rows, any label can be fitted exactly, so nothing is refined. */
    private Selection selection(Candidates candidates, Problem problem) {
        int highestRank = maxRank.orElseGet(() -> affordableRank(problem));
        if (problem.samples().rows() < problem.samples().dimension() && problem.classes() <= 2) {
            List<Chain> wide = Candidates.in(catalogue, Trait.HANDLES_WIDE, highestDegree(), problem.hasWeights())
                    .suiting(problem, highestDegree())
                    .starters()
                    .stream()
                    .filter(starter -> !starter.step().has(Trait.NEEDS_START))
                    .map(starter -> new Chain(starter.step()))
                    .toList();
            int reach = wide.stream().mapToInt(Chain::highestRank).max().orElse(0);
            if (problem.rank() <= reach) {
                return new Selection(new PlainSearch(wide, core), Math.min(reach, highestRank), level, true, core);
            }
        }
        int usualDegree =
                maxDegree.orElse(problem.effort() == Effort.THOROUGH ? HighDegrees.HIGHEST : HighDegrees.USUAL);
        return new Selection(
                new RefiningSearch(candidates.suiting(problem, usualDegree), core), highestRank, level, true, core);
    }
}
