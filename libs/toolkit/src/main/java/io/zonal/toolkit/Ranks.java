package io.zonal.toolkit;

import java.util.Arrays;

/** Positions in sorted order. */
public final class Ranks {
    private Ranks() {}

    /** Returns the positions of the values, from the least on. Tied values stay in their order. */
    public static int[] order(double[] values) {
        double[] sorted = values.clone();
        Arrays.sort(sorted);
        // A value's place among the sorted ones, and then its position, make one key that sorts without boxing.
        long[] keys = new long[values.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = (long) Arrays.binarySearch(sorted, values[i]) << Integer.SIZE | i;
        }
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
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
