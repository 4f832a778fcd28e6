package io.zonal.validation.directions;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.validation.Folds;
import java.util.Optional;

/**
 * Compares the entries of a search on held-out rows, and fits the winner again on all rows.
 *
 * @param highestRank the most directions to try, if the rank is open
 * @param level the chance of reporting a direction where there is none
 * @param testsTrend whether half of that chance goes to a test for any trend, which gives one direction if it passes
 */
public record DirectionSelection(DirectionSearch search, int highestRank, double level, boolean testsTrend, Core core)
        implements Estimator {

    /** Enough labels to tell whether nearly all are the same. */
    private static final int INSPECTED_LABELS = 1 << 16;

    @Override
    public Estimate estimate(Problem problem) {
        if (problem.samples().rows() < Folds.FEWEST_ROWS) {
            throw new BadInputException("to hold some rows out takes at least " + Folds.FEWEST_ROWS
                            + " rows; name an estimator and a rank instead, such as 'linear' at rank 1")
                    .mendedBy(Setting.ESTIMATOR);
        }
        double[] labels = core.moments().sortedLabels(problem.samples(), 0, INSPECTED_LABELS);
        if (labels[1] == labels[labels.length - 2]) {
            return unchecked(problem, "the target takes one value in nearly all rows");
        }
        CrossValidation comparison = new CrossValidation(problem, this);
        if (comparison.folds().isEmpty()) {
            return unchecked(problem, "there are too few distinct rows to hold some out");
        }
        if (comparison.rule().all().isEmpty()) {
            throw new BadInputException(
                    comparison.skipped().isEmpty()
                            ? "there is no estimator to try"
                            : String.join("; ", comparison.skipped()));
        }
        problem.announce("fitting the winner on all rows");
        Optional<FinalFit> fit =
                comparison.winner().map(winner -> FinalFit.of(winner, comparison.rule(), search, problem));
        Estimate estimate = SelectionNotes.explained(
                fit.map(FinalFit::estimate).orElse(nothing(problem)), fit.map(FinalFit::chosen), comparison, problem);
        return fit.flatMap(winner -> comparison.nextLeap(winner.chosen()))
                .map(leap -> SelectionNotes.offered(FinalFit.refitted(leap, problem.withRank(leap.rank())), comparison))
                .map(further -> estimate.withComparison(estimate.comparison().withFurther(further)))
                .orElse(estimate);
    }

    private Estimate unchecked(Problem problem, String cause) {
        if (problem.isRankOpen()) {
            problem.warn(cause + ", so no direction could be tested; asking for rank 1 gives one all the same");
            return nothing(problem);
        }
        Estimator fallback = search.fallback(problem.rank())
                .orElseThrow(() -> new BadInputException(cause + ", and no estimator reaches rank " + problem.rank()));
        problem.warn(cause + ", so " + fallback + " was used without a check");
        return fallback.estimate(problem);
    }

    private static Estimate nothing(Problem problem) {
        return Estimate.of(Subspace.none(problem.samples().dimension()));
    }
}
