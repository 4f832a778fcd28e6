package io.zonal.estimators.auto;

import io.zonal.api.Seeds;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.api.spi.Trait;
import java.util.Optional;

/**
 * Decides how many rows a candidate gets on one fold, from the work that it predicts.
 *
 * @param training the problem on all rows outside the fold
 * @param working the bounded sample of those on which links are fitted
 */
record Budget(Problem training, Samples working) {
    /** Some seconds of one core: what a harmonic estimator may spend on the first direction, which can need all rows. */
    private static final double GENEROUS_WORK = 3e11;

    /** A fraction of a second: what any other attempt may spend. */
    private static final double MODEST_WORK = 6e9;

    /** A few passes, which an estimator of the first direction may make over a table of any size. */
    private static final double WORK_PER_CELL = 200;

    /** Less than a draft costs, so nothing is gained by leaving such a candidate out. */
    private static final double TRIFLING_WORK = 5e8;

    /** A candidate that is dear on fewer rows than these would find only noise in them. */
    private static final int FEWEST_ROWS = 1000;

    private static final int FEWEST_ROWS_PER_COLUMN = 10;
    private static final int FEW_ENTRIES = 200;

    /** Returns the problem at a rank, on as many rows as a starter can afford, unless those are too few. */
    Optional<Problem> pose(Candidate starter, int rank) {
        if (starter.step().has(Trait.NEEDS_ALL_ROWS)) {
            return within(GENEROUS_WORK, starter, training.withRank(rank));
        }
        if (rank > 1 || starter.addsDirections()) {
            // Shrinking with the square of the rank keeps the sum over all ranks bounded.
            return within(2 * MODEST_WORK / (rank * rank), starter, onWorkingRows(rank));
        }
        double cells = (double) training.samples().rows() * training.samples().dimension();
        double limit = starter.degree() > 0 ? GENEROUS_WORK : MODEST_WORK + WORK_PER_CELL * cells;
        return within(limit, starter, training.withRank(1));
    }

    /** Returns the problem at a rank as refiners get it. */
    Problem onWorkingRows(int rank) {
        return training.withRank(rank).withSamples(working);
    }

    /** Returns whether the rows would fill the heap. Each candidate's samples of them are then too large to hold several at once. */
    boolean fillsHeap() {
        return 8.0 * training.samples().rows() * training.samples().dimension()
                > Runtime.getRuntime().maxMemory();
    }

    boolean isTrifling(Candidate starter) {
        return starter.step().work(training).orElse(0) < TRIFLING_WORK;
    }

    private static Optional<Problem> within(double normalLimit, Candidate starter, Problem problem) {
        Samples all = problem.samples();
        double fewest = starter.step().has(Trait.NEEDS_ALL_ROWS)
                ? all.rows()
                : Math.max(
                        Math.max(FEWEST_ROWS, FEWEST_ROWS_PER_COLUMN * all.dimension()),
                        starter.degree() > HighDegrees.USUAL
                                ? HighDegrees.fewestRows(starter.degree(), all.dimension())
                                : 0);
        Problem posed = problem;
        double work = starter.step().work(posed).orElse(0);
        double workOnMore = 0;
        for (double share = 0.5; work > problem.effort().budget(normalLimit); share /= 2) {
            if (share * all.rows() < fewest) {
                problem.skip(new Skipped(starter.nameAt(problem.rank()), Effort.covering(work, normalLimit)));
                return Optional.empty();
            }
            workOnMore = work;
            posed = problem.withSamples(all.thinned(Seeds.derive(problem.seed(), starter.name()), share));
            work = starter.step().work(posed).orElse(0);
        }
        if (workOnMore > 0) {
            problem.skip(new Skipped(
                    starter.nameAt(problem.rank()) + " on more rows", Effort.covering(workOnMore, normalLimit)));
        }
        return Optional.of(posed.withSamples(posed.samples().cached()));
    }

    /** Returns whether refining could do more than fit noise. With few entries that is cheap to find out. */
    boolean hasRowsToRefine(int rank) {
        long entries = (long) rank * working.dimension();
        return entries <= FEW_ENTRIES || 2 * entries <= working.rows();
    }
}
