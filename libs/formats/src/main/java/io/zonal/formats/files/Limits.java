package io.zonal.formats.files;

import io.zonal.api.BadInputException;

/** How large an input may be. The manual lists the same numbers. */
public final class Limits {
    public static final int COLUMNS = 100_000;
    public static final int CELL_LENGTH = 100_000;
    public static final int LINE_LENGTH = 1 << 24;

    /** Compressed input may always grow to this size, and beyond it by {@link #EXPANSION} at most. */
    public static final long UNPACKED_BYTES = 256L << 20;

    public static final int EXPANSION = 250;

    private Limits() {}

    public static BadInputException exceeded(String what, long limit, String unit) {
        return new BadInputException(what + " has more than the limit of " + limit + " " + unit);
    }
}
