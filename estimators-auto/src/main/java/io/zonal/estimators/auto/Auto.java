package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Comparison;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.toolkit.chains.Chain;
import io.zonal.toolkit.scatter.Ellipticity;
import io.zonal.validation.directions.DirectionSelection;
import io.zonal.validation.directions.PlainSearch;
import io.zonal.validation.directions.Validation;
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

    /** The rank at which such starts stop. */
    private static final int HIGHEST_START = 3;

    /** The most indices of the host's model, unless there are more classes. */
    private static final int HIGHEST_OF_MODEL = 8;

    private static final int DRAFT_ROWS = 10_000;

    @Override
    public Estimate estimate(Problem problem) {
        Candidates candidates = Candidates.in(
                catalogue,
                Trait.AUTO_CANDIDATE,
                highestDegree(),
                problem.facts().hasWeights());
        if (problem.start().isEmpty()) {
            Estimate proposed = problem.stage() == Problem.Stage.DRAFT
                    ? cheapMoments(candidates, problem)
                    : selection(candidates, problem).estimate(problem);
            return proposed.withComparison(proposed.comparison()
                    .withLimits(new Comparison.Limits(
                            maxRank.orElse(Math.max(HIGHEST_OF_MODEL, problem.classes() - 1)), level)));
        }
        return new Refits(candidates.refiners(), core)
                .polishedByAny(problem.start().get(), problem)
                .orElseThrow(() -> new BadInputException("'auto' has no refiner that goes on from this start"));
    }

    /** Returns the best single direction of the candidates that cost next to nothing, unrefined; or none, if all refuse. */
    private Estimate cheapMoments(Candidates candidates, Problem problem) {
        Problem some = problem.withSamples(problem.samples().subsample(DRAFT_ROWS, problem.seed()))
                .withRank(1)
                .withStage(Problem.Stage.WHOLE)
                .withWarningsTo(warning -> {});
        Budget budget = new Budget(some, some.samples());
        List<Chain> cheap = candidates.suiting(some, maxDegree.orElse(HighDegrees.USUAL)).starters().stream()
                .filter(starter -> !starter.addsDirections()
                        && !starter.step().has(Trait.NEEDS_ALL_ROWS)
                        && budget.isTrifling(starter))
                .map(starter -> new Chain(starter.step()))
                .toList();
        try {
            return new DirectionSelection(new PlainSearch(cheap, core), 1, level, false, core).estimate(some);
        } catch (BadInputException refusal) {
            return Estimate.of(Subspace.none(problem.samples().dimension()));
        }
    }

    private int highestDegree() {
        return maxDegree.orElse(HighDegrees.HIGHEST);
    }

    private int affordableRank(Problem problem) {
        return Ellipticity.isFar(problem, core)
                ? Math.max(
                        2,
                        Math.min(HIGHEST_START, MOST_WEIGHTS / problem.samples().dimension()))
                : Validation.HIGHEST_RANK;
    }

    /** With more predictors than rows, any label can be fitted exactly, so nothing is refined. */
    private DirectionSelection selection(Candidates candidates, Problem problem) {
        int highestRank = maxRank.orElseGet(() -> affordableRank(problem));
        if (problem.samples().rows() < problem.samples().dimension() && problem.classes() <= 2) {
            List<Chain> wide = Candidates.in(
                            catalogue,
                            Trait.HANDLES_WIDE,
                            highestDegree(),
                            problem.facts().hasWeights())
                    .suiting(problem, highestDegree())
                    .starters()
                    .stream()
                    .filter(starter -> !starter.step().has(Trait.NEEDS_START))
                    .map(starter -> new Chain(starter.step()))
                    .toList();
            int reach = wide.stream().mapToInt(Chain::highestRank).max().orElse(0);
            if (problem.rank() <= reach) {
                return new DirectionSelection(
                        new PlainSearch(wide, core), Math.min(reach, highestRank), level, true, core);
            }
        }
        int usualDegree =
                maxDegree.orElse(problem.effort() == Effort.THOROUGH ? HighDegrees.HIGHEST : HighDegrees.USUAL);
        return new DirectionSelection(
                new RefiningSearch(candidates.suiting(problem, usualDegree), core), highestRank, level, true, core);
    }
}
