package io.zonal.model.heldout;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Samples;

/** Deals rows into folds by a hash of their content, so that row order plays no part and copies stay together. So do groups. */
public final class Splitter {
    /** Four fifths of the rows recover nearly what all do, and one fifth of a large table is enough to judge. */
    public static final int FOLDS = 5;

    /** With fewer, a fold holds under four rows on average. */
    public static final int FEWEST_ROWS = 20;

    /** One fold, and all the others. */
    record Parts(Samples training, Samples held) {}

    private Splitter() {}

    static Parts split(Samples rows, int fold, long seed) {
        double from = fold / (double) FOLDS;
        double to = (fold + 1.0) / FOLDS;
        Parts parts = new Parts(rows.fold(seed, to, from + 1).cached(), rows.fold(seed, from, to));
        if (Math.min(parts.training.rows(), parts.held.rows()) < 2) {
            throw new BadInputException("there are too few distinct rows to hold some out");
        }
        return parts;
    }
}
