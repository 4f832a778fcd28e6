package io.zonal.validation.directions;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import java.util.Optional;

/** Supplies the entries that a {@link DirectionSelection} compares. */
public interface DirectionSearch {
    /** The search on one fold. */
    interface Run {
        /** Makes the entries of a rank, unless that rank has been reached. */
        void reach(int rank);

        /** Returns whether several directions showed at once, which would give this rank. */
        default boolean promises(int rank) {
            return false;
        }

        /** Returns the highest such rank that showed while at most so many directions were known, or 0. Later promises may rest on noise. */
        default int promisedBeside(int known) {
            return 0;
        }

        /** Returns the search for the later folds, which may leave out what was of no use here up to a rank. */
        DirectionSearch narrowed(int rank);
    }

    /** Begins on a fold. */
    Run on(Fold fold);

    /** Returns an estimator of a rank, for when no rows can be held out. Its {@code toString} names it. */
    Optional<Estimator> fallback(int rank);

    /** Returns the estimator of an entry if it is one for scarce rows, which may find on all rows what it missed on a fold's. */
    default Optional<Estimator> forScarceRows(Entry entry) {
        return Optional.empty();
    }

    /** Returns whether its runs can {@linkplain Run#promises promise} a rank. */
    default boolean looksAhead() {
        return false;
    }

    /** Returns whether a refined entry is preferred to an unrefined one that does about as well. */
    default boolean prefersRefined(Problem problem) {
        return false;
    }
}
