package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.model.heldout.PlainSearch;
import io.zonal.model.heldout.Selection;
import io.zonal.toolkit.Chain;
import java.util.List;

/** What {@code auto} does when the link is unknown: it chooses among the candidates. Given a start, it only polishes that. */
record Auto(int highestDegree, int highestRank, double level, Catalogue catalogue, Core core) implements Estimator {
    @Override
    public Estimate estimate(Problem problem) {
        Candidates candidates = Candidates.in(catalogue, Trait.AUTO_CANDIDATE, highestDegree);
        if (problem.start().isEmpty()) {
            return selection(candidates, problem).estimate(problem);
        }
        return new Refits(candidates.refiners(), core)
                .polishedByAny(problem.start().get(), problem)
                .orElseThrow(() -> new BadInputException("'auto' has no refiner that goes on from this start"));
    }

    /** With more predictors than rows, any label can be fitted exactly, so nothing is refined. */
    private Selection selection(Candidates candidates, Problem problem) {
        if (problem.samples().rows() < problem.samples().dimension() && problem.classes() <= 2) {
            List<Chain> wide = Candidates.in(catalogue, Trait.HANDLES_WIDE, highestDegree).starters().stream()
                    .filter(starter -> !starter.step().has(Trait.NEEDS_START))
                    .map(starter -> new Chain(starter.step()))
                    .toList();
            int reach = wide.stream().mapToInt(Chain::highestRank).max().orElse(0);
            if (problem.rank() <= reach) {
                return new Selection(new PlainSearch(wide, core), Math.min(reach, highestRank), level, core);
            }
        }
        return new Selection(new RefiningSearch(candidates, core), highestRank, level, core);
    }
}
