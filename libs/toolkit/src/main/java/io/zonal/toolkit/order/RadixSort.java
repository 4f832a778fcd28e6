package io.zonal.toolkit.order;

import java.util.Arrays;

/** Sorts doubles in linear time, which from some hundreds on is several times as fast as by comparisons. */
public final class RadixSort {
    private static final int BITS = 11;

    private static final int FEWEST = 1 << 9;

    private static final int FEWEST_TO_ORDER = 1 << 7;

    private RadixSort() {}

    /** Sorts in place, as {@link Arrays#sort(double[])} does. */
    public static void sort(double[] values) {
        if (values.length < FEWEST) {
            Arrays.sort(values);
            return;
        }
        double[] spare = new double[values.length];
        for (int shift = 0; shift < Long.SIZE; shift += 2 * BITS) {
            distribute(values, spare, shift);
            distribute(spare, values, shift + BITS);
        }
    }

    /** Returns the positions of the values, from the least on. Tied values stay in their order. */
    static int[] order(double[] values) {
        int[] order = new int[values.length];
        Arrays.setAll(order, i -> i);
        if (values.length < FEWEST_TO_ORDER) {
            return byInsertion(values, order);
        }
        int[] spare = new int[values.length];
        for (int shift = 0; shift < Long.SIZE; shift += 2 * BITS) {
            distribute(values, order, spare, shift);
            distribute(values, spare, order, shift + BITS);
        }
        return order;
    }

    private static int[] byInsertion(double[] values, int[] order) {
        for (int i = 1; i < order.length; i++) {
            int at = i;
            for (; at > 0 && Double.compare(values[order[at - 1]], values[i]) > 0; at--) {
                order[at] = order[at - 1];
            }
            order[at] = i;
        }
        return order;
    }

    private static void distribute(double[] from, double[] to, int shift) {
        int[] starts = starts(from, shift);
        for (double value : from) {
            to[starts[digit(value, shift)]++] = value;
        }
    }

    private static void distribute(double[] values, int[] from, int[] to, int shift) {
        int[] starts = starts(values, shift);
        for (int position : from) {
            to[starts[digit(values[position], shift)]++] = position;
        }
    }

    /** Returns how many values have a lower digit than each. */
    private static int[] starts(double[] values, int shift) {
        int[] starts = new int[(1 << BITS) + 1];
        for (double value : values) {
            starts[digit(value, shift) + 1]++;
        }
        for (int k = 1; k < starts.length; k++) {
            starts[k] += starts[k - 1];
        }
        return starts;
    }

    /** Flipping the sign bit, and the other bits of a negative number, gives unsigned integers in the same order. */
    private static int digit(double value, int shift) {
        long bits = Double.isNaN(value) ? Long.MAX_VALUE : Double.doubleToRawLongBits(value);
        return (int) ((bits ^ (bits >> 63 | Long.MIN_VALUE)) >>> shift) & ((1 << BITS) - 1);
    }
}
