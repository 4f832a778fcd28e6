package io.zonal.validation.directions;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Samples;
import io.zonal.validation.Folds;

/** Deals rows into folds by a hash of their content, so that row order plays no part and copies stay together. So do groups. */
final class Splitter {

    /** One fold, and all the others. */
    record Parts(Samples training, Samples held) {}

    private Splitter() {}

    static Parts split(Samples rows, int fold, long seed) {
        double from = Folds.start(fold);
        double to = Folds.end(fold);
        Parts parts = new Parts(rows.fold(seed, to, from + 1).cached(), rows.fold(seed, from, to));
        if (Math.min(parts.training.rows(), parts.held.rows()) < 2) {
            throw new BadInputException("there are too few distinct rows to hold some out");
        }
        return parts;
    }
}
