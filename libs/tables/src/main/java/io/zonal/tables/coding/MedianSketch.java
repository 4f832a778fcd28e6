package io.zonal.tables.coding;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Finds a median in bounded memory, and alike in any order. It counts the values that share their leading bits, and keeps
 * as many bits as leave at most {@link #MOST_BINS} bins. So it is exact for up to that many different values.
 */
final class MedianSketch implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST_BINS = 1024;

    /** A hash table with linear probing: the least value of each bin, as ordered bits, and its count. */
    private long[] least = new long[8];

    private long[] counts = new long[8];
    private int bins;
    private int droppedBits;

    void add(double value) {
        add(ordered(Double.doubleToRawLongBits(value + 0.0)), 1);
    }

    /** Maps the bits of doubles to longs in the same order, and back. */
    private static long ordered(long bits) {
        return bits ^ ((bits >> 63) >>> 1);
    }

    private void add(long bits, long count) {
        long key = bits >> droppedBits;
        int mask = counts.length - 1;
        int at = (int) ((key * 0x9e3779b97f4a7c15L) >>> Long.numberOfLeadingZeros(mask));
        while (counts[at] > 0 && least[at] >> droppedBits != key) {
            at = (at + 1) & mask;
        }
        boolean isNew = counts[at] == 0;
        least[at] = isNew ? bits : Math.min(least[at], bits);
        counts[at] += count;
        if (isNew && ++bins > MOST_BINS) {
            rebuild(counts.length, bitsToDrop());
        } else if (isNew && 3 * bins > 2 * counts.length) {
            rebuild(2 * counts.length, droppedBits);
        }
    }

    /** Two neighbours join once their highest differing bit is dropped, so this is the fewest that joins any. */
    private int bitsToDrop() {
        long[] sorted = filled().mapToLong(at -> least[at]).sorted().toArray();
        return IntStream.range(1, sorted.length)
                .map(k -> Long.SIZE - Long.numberOfLeadingZeros(sorted[k - 1] ^ sorted[k]))
                .min()
                .orElseThrow();
    }

    private void rebuild(int size, int dropping) {
        long[] oldLeast = least;
        long[] oldCounts = counts;
        least = new long[size];
        counts = new long[size];
        bins = 0;
        droppedBits = dropping;
        addAll(oldLeast, oldCounts);
    }

    private void addAll(long[] values, long[] numbers) {
        for (int at = 0; at < numbers.length; at++) {
            if (numbers[at] > 0) {
                add(values[at], numbers[at]);
            }
        }
    }

    void merge(MedianSketch other) {
        if (other.droppedBits > droppedBits) {
            rebuild(counts.length, other.droppedBits);
        }
        addAll(other.least, other.counts);
    }

    /** Returns the median, or 0 if there is no value. */
    double median() {
        long total = Arrays.stream(counts).sum();
        return total == 0 ? 0 : (atRank((total - 1) / 2) + atRank(total / 2)) / 2;
    }

    private double atRank(long rank) {
        long below = 0;
        for (int at :
                filled().boxed().sorted(Comparator.comparingLong(k -> least[k])).toList()) {
            below += counts[at];
            if (below > rank) {
                return Double.longBitsToDouble(ordered(least[at]));
            }
        }
        throw new IllegalArgumentException("there is no value of rank " + rank);
    }

    private IntStream filled() {
        return IntStream.range(0, counts.length).filter(at -> counts[at] > 0);
    }
}
