package io.zonal.toolkit.order;

/** Positions in sorted order. */
public final class Ranks {
    private Ranks() {}

    /** Returns the positions of the values, from the least on. Tied values stay in their order. */
    public static int[] order(double[] values) {
        return RadixSort.order(values);
    }

    /** Returns the rank of each value, from 0. Tied values share the middle of theirs. */
    public static double[] of(double[] values) {
        int[] order = order(values);
        double[] ranks = new double[values.length];
        for (int from = 0, to = 0; from < order.length; from = to) {
            do {
                to++;
            } while (to < order.length && values[order[to]] == values[order[from]]);
            for (int k = from; k < to; k++) {
                ranks[order[k]] = (from + to - 1) / 2.0;
            }
        }
        return ranks;
    }
}
