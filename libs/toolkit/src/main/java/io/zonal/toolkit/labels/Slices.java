package io.zonal.toolkit.labels;

import io.zonal.api.core.Moments;
import io.zonal.api.data.Samples;
import java.io.Serializable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Intervals of the label that hold about equal shares of the rows. Ties are never split. */
public final class Slices implements Serializable {
    private static final long serialVersionUID = 1;

    /** Beyond this many rows, the cuts are the quantiles of a sample of this size. */
    private static final int SAMPLE = 1 << 16;

    /** The upper end of every slice but the last: midway between two labels, so that rounding moves none across. */
    private final double[] cuts;

    private Slices(double[] cuts) {
        this.cuts = cuts;
    }

    /** Slices the first label column into at most {@code count} slices. */
    public static Slices of(Samples samples, int count, Moments moments) {
        return of(moments.sortedLabels(samples, 0, SAMPLE), count);
    }

    /** Takes the ascending upper ends of all slices but the last. */
    public static Slices endingAt(double[] cuts) {
        return new Slices(cuts.clone());
    }

    /**
     * Slices ascending labels as R's dr does. With at most {@code count} distinct labels, each is a slice. Otherwise each
     * slice takes {@code n / count} rows and the rest of its last tie, and one or two rows left over join the last.
     */
    public static Slices ofFixedSize(double[] sorted, int count) {
        int n = sorted.length;
        if (IntStream.range(1, n)
                        .filter(i -> sorted[i - 1] < sorted[i])
                        .limit(count)
                        .count()
                < count) {
            return of(sorted, count);
        }
        DoubleStream.Builder cuts = DoubleStream.builder();
        int end = n / count;
        while (end < n - 2) {
            if (sorted[end - 1] == sorted[end]) {
                end++;
            } else {
                cuts.add(between(sorted[end - 1], sorted[end]));
                end += n / count;
            }
        }
        return new Slices(cuts.build().toArray());
    }

    private static double between(double below, double above) {
        return Math.min((below + above) / 2, Math.nextDown(above));
    }

    /** Slices ascending labels. With at most {@code count} distinct labels, each is a slice. */
    public static Slices of(double[] sorted, int count) {
        int[] tieEnds = IntStream.range(1, sorted.length)
                .filter(i -> sorted[i - 1] < sorted[i])
                .toArray();
        DoubleStream.Builder cuts = DoubleStream.builder();
        int start = 0;
        int left = count;
        for (int k = 0; k < tieEnds.length && left > 1; k++) {
            // Cut at the end of a tie when going on to the next would miss the fair share by more.
            double fairEnd = start + (sorted.length - start) / (double) left;
            int nextEnd = k + 1 < tieEnds.length ? tieEnds[k + 1] : sorted.length;
            if (tieEnds.length - k < left || nextEnd - fairEnd >= fairEnd - tieEnds[k]) {
                cuts.add(between(sorted[tieEnds[k] - 1], sorted[tieEnds[k]]));
                start = tieEnds[k];
                left--;
            }
        }
        return new Slices(cuts.build().toArray());
    }

    /** Returns the number of slices. */
    public int count() {
        return cuts.length + 1;
    }

    /** Returns the slice of a label, from 0. */
    public int indexOf(double label) {
        int low = 0;
        int high = cuts.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (label > cuts[middle]) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Returns the upper end of a slice, which belongs to it. The last slice has none. */
    public double upperEnd(int slice) {
        return cuts[slice];
    }

    /** Returns the upper ends of all slices but the last. */
    public double[] cuts() {
        return cuts.clone();
    }
}
