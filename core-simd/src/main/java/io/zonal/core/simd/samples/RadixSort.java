package io.zonal.core.simd.samples;

import java.util.Arrays;

/** Sorts doubles in linear time: for a million of them, several times as fast as by comparisons. */
final class RadixSort {
    private static final int BITS = 11;
    private static final int FEWEST = 1 << 14;

    private RadixSort() {}

    static void sort(double[] values) {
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

    private static void distribute(double[] from, double[] to, int shift) {
        int[] starts = new int[(1 << BITS) + 1];
        for (double value : from) {
            starts[digit(value, shift) + 1]++;
        }
        for (int k = 1; k < starts.length; k++) {
            starts[k] += starts[k - 1];
        }
        for (double value : from) {
            to[starts[digit(value, shift)]++] = value;
        }
    }

    /** Flipping the sign bit, and the other bits of a negative number, gives unsigned integers in the same order. */
    private static int digit(double value, int shift) {
        long bits = Double.doubleToRawLongBits(value);
        return (int) ((bits ^ (bits >> 63 | Long.MIN_VALUE)) >>> shift) & ((1 << BITS) - 1);
    }
}
