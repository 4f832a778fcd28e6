package io.zonal.validation.directions;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.validation.directions.SelectionRule.Pooled;
import java.util.Collections;
import java.util.Comparator;
import java.util.Optional;

/** An entry, and what it gives on all rows. */
record FinalFit(Pooled chosen, Estimate estimate) {
    /**
     * Fits the winner again. If the rank is given and the winner's lead over no direction could be luck, the held-out rows have
     * decided nothing, and a fifth more rows may carry an estimator for scarce rows over its threshold. So that runs instead.
     */
    static FinalFit of(Pooled winner, SelectionRule rule, DirectionSearch search, Problem problem) {
        Problem posed = problem.withRank(winner.rank());
        if (problem.isRankOpen() || winner.score().evidence() > HeldOut.CONVINCING) {
            return refitted(winner, posed);
        }
        return rule.all().stream()
                .filter(other -> other.rank() == winner.rank())
                .flatMap(other -> search
                        .forScarceRows(other.entry())
                        .flatMap(estimator -> unlessRefused(estimator, posed))
                        .map(estimate -> new FinalFit(other, estimate))
                        .stream())
                .findFirst()
                .orElseGet(() -> refitted(winner, posed));
    }

    static FinalFit refitted(Pooled winner, Problem problem) {
        Attempt best = Collections.max(
                winner.attempts(),
                Comparator.comparingDouble(attempt -> attempt.score().gain()));
        return new FinalFit(winner, best.refit().from(best.directions(), problem));
    }

    private static Optional<Estimate> unlessRefused(Estimator estimator, Problem problem) {
        try {
            return Optional.of(estimator.estimate(problem));
        } catch (BadInputException refusal) {
            return Optional.empty();
        }
    }
}
