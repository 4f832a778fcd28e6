package io.zonal.toolkit.order;

import java.util.Arrays;

/** Finds the values that stand far apart from all others, as a slip of the pen does, and a long tail does not. */
public final class Fences {
    /** At most this share of the values, or two of them, at each end. */
    private static final double FEW = 0.02;

    /** Fewer values show no bulk to stand apart from. */
    private static final int FEWEST_VALUES = 20;

    private Fences() {}

    /** Returns the ends of the bulk. It stops at the first gap that is wider than so many times all that lies within it. */
    public static double[] of(double[] values, double widths) {
        double[] sorted = Arrays.stream(values).sorted().toArray();
        int few = sorted.length < FEWEST_VALUES ? 0 : Math.max(2, (int) (FEW * sorted.length));
        int low = few;
        int high = sorted.length - 1 - few;
        if (sorted[low] == sorted[high]) {
            return new double[] {sorted[0], sorted[sorted.length - 1]};
        }
        for (boolean grew = true; grew; ) {
            double reach = widths * (sorted[high] - sorted[low]);
            boolean up = high + 1 < sorted.length && sorted[high + 1] - sorted[high] <= reach;
            boolean down = low > 0 && sorted[low] - sorted[low - 1] <= reach;
            high += up ? 1 : 0;
            low -= down ? 1 : 0;
            grew = up || down;
        }
        return new double[] {sorted[low], sorted[high]};
    }
}
