package io.zonal.estimators.auto;

import io.zonal.api.data.Samples;
import io.zonal.toolkit.smoothing.Smoother;

/** When the degrees above the usual ones are worth their cost. */
public final class HighDegrees {
    /** Degree {@code l} needs about {@code d^(l/2)} rows, and few tables have enough for more than this. */
    public static final int USUAL = 4;

    /** The highest degree that is tried where the usual ones find nothing. */
    static final int HIGHEST = 6;

    private HighDegrees() {}

    /** Returns the rows below which a degree shows only noise, unless a label is nearly a polynomial of that degree. */
    public static double fewestRows(int degree, int dimension) {
        return Math.pow(dimension, degree / 2.0) / 8;
    }

    /** Returns whether one direction gains no more than fitting its entries, and a link, to noise would. */
    static boolean isOnlyOverfit(Smoother.Validated fit, Samples rows) {
        return -fit.loss() * rows.rows() < 12.0 * rows.dimension() + 100;
    }
}
