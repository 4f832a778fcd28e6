package io.zonal.validation.directions;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.chains.Chain;
import io.zonal.toolkit.plugin.Parallel;
import java.util.List;
import java.util.Optional;

/** Enters the directions of some estimators as they are: on all training rows, and each rank on its own. */
public record PlainSearch(List<Chain> estimators, Core core) implements DirectionSearch {
    @Override
    public Run on(Fold fold) {
        return new Run() {
            private int reached;

            @Override
            public void reach(int rank) {
                if (rank > reached) {
                    reached = rank;
                    enter(rank, fold);
                }
            }

            @Override
            public DirectionSearch narrowed(int rank) {
                return PlainSearch.this;
            }
        };
    }

    private void enter(int rank, Fold fold) {
        if (rank == fold.training().samples().dimension()) {
            fold.enterAllPredictors();
            return;
        }
        fold.announce(rank);
        List<Chain> able = reaching(rank);
        List<Optional<Estimate>> found = Parallel.map(
                core,
                able.size(),
                k -> fold.unlessRefused(
                        able.get(k).toString(),
                        () -> able.get(k).estimate(fold.training().withRank(rank))));
        for (int k = 0; k < able.size(); k++) {
            Chain chain = able.get(k);
            found.get(k)
                    .ifPresent(estimate -> fold.enter(
                            new Entry(chain.toString(), rank, false),
                            fold.refinement()
                                    .smoothers()
                                    .best(estimate.subspace())
                                    .smoother(),
                            (confirmed, problem) -> refit(chain, confirmed, problem)));
        }
    }

    /** An estimator that picks columns may find too few on all rows, though it found enough on a fold. */
    private static Estimate refit(Chain chain, Subspace confirmed, Problem problem) {
        try {
            return chain.estimate(problem);
        } catch (BadInputException refusal) {
            return Estimate.of(confirmed)
                    .withNote("the directions are those of a fold, since on all rows " + refusal.getMessage());
        }
    }

    @Override
    public Optional<Estimator> fallback(int rank) {
        return reaching(rank).stream().findFirst().map(Estimator.class::cast);
    }

    private List<Chain> reaching(int rank) {
        return estimators.stream().filter(chain -> chain.highestRank() >= rank).toList();
    }
}
