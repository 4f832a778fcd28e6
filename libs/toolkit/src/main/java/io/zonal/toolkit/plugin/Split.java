package io.zonal.toolkit.plugin;

import io.zonal.api.BadInputException;
import io.zonal.api.Seeds;
import io.zonal.api.data.Samples;

/** Four fifths of some rows to fit on, and the others to choose by. */
public record Split(Samples training, Samples held) {
    private static final double HELD_OUT = 0.2;

    /** Splits rows for a method, which a refusal names. */
    public static Split of(Samples rows, long seed, String method) {
        // The rows may be a fold of the same seed themselves.
        long own = Seeds.derive(seed, "split");
        Split split = new Split(
                rows.fold(own, HELD_OUT, 1).cached(),
                rows.fold(own, 0, HELD_OUT).cached());
        if (Math.min(split.training.rows(), split.held.rows()) < 2) {
            throw new BadInputException(method + " needs enough distinct rows to hold some out");
        }
        return split;
    }
}
