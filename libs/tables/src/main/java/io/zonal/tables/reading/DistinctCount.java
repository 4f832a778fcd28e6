package io.zonal.tables.reading;

import io.zonal.tables.source.Cells;
import java.io.Serializable;
import java.util.TreeSet;

/** Counts different values in bounded memory, from their smallest hashes. The order of the values changes nothing. */
final class DistinctCount implements Serializable {
    private static final long serialVersionUID = 1;

    /** The count is exact below this, and beyond it has a relative standard error of {@code 1 / sqrt(KEPT)}. */
    private static final int KEPT = 4096;

    private static final double FOUR_STANDARD_ERRORS = 4 / Math.sqrt(KEPT);

    private final TreeSet<Long> smallest = new TreeSet<>();

    void add(String value) {
        add(Cells.hash(value) >>> 1);
    }

    private void add(long hash) {
        if ((smallest.size() < KEPT || hash < smallest.last()) && smallest.add(hash) && smallest.size() > KEPT) {
            smallest.pollLast();
        }
    }

    void merge(DistinctCount other) {
        other.smallest.forEach(this::add);
    }

    double estimate() {
        return smallest.size() < KEPT ? smallest.size() : (KEPT - 1) * 0x1p63 / smallest.last();
    }

    /** Returns whether there may be so many different values. */
    boolean mayReach(long count) {
        return estimate() * (smallest.size() < KEPT ? 1 : 1 + FOUR_STANDARD_ERRORS) >= count;
    }
}
