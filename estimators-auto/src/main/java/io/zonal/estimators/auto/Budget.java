package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.Seeds;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;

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

    /**
     * Returns the problem at a rank, on as many rows as a starter can afford.
     *
     * @throws BadInputException if those are too few
     */
    Problem pose(Candidate starter, int rank) {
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

    private static Problem within(double limit, Candidate starter, Problem problem) {
        Samples all = problem.samples();
        Problem posed = problem;
        for (double share = 0.5; starter.step().work(posed).orElse(0) > limit; share /= 2) {
            if (share * all.rows() < Math.max(FEWEST_ROWS, FEWEST_ROWS_PER_COLUMN * all.dimension())) {
                throw new BadInputException("it would take too long");
            }
            posed = problem.withSamples(all.thinned(Seeds.derive(problem.seed(), starter.name()), share));
        }
        return posed.withSamples(posed.samples().cached());
    }
}
