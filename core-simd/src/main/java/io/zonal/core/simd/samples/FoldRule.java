package io.zonal.core.simd.samples;

import io.zonal.api.Seeds;
import io.zonal.api.data.RowTags;
import java.io.Serializable;

/**
 * Places each row at a point of [0, 1), by which folds keep it or not. An independent row goes by its key. A dependent one goes
 * with its group or block of time, and any five of those that are numbered in a row fall into different fifths.
 */
final class FoldRule implements Serializable {

    private static final long serialVersionUID = 1;
    private static final int FIFTHS = 5;

    private final long seed;

    FoldRule(long seed) {
        this.seed = Seeds.derive(seed, "fold");
    }

    double point(long key) {
        return Seeds.uniform(seed, key);
    }

    double point(long key, RowTags tags, int row) {
        return tags.areDependent() ? ofUnit(tags.unit(row)) : point(key);
    }

    /** A range of more than half is fitted to, and so keeps its distance from the blocks of time that it leaves out. */
    boolean keeps(long key, RowTags tags, int row, double from, double to) {
        if (!isIn(point(key, tags, row), from, to)) {
            return false;
        }
        if (!tags.areSeries() || to - from <= 0.5) {
            return true;
        }
        double time = tags.get(RowTags.Kind.TIME)[row];
        return isIn(ofUnit((long) Math.max(0, time - RowTags.TIME_GAP)), from, to)
                && isIn(ofUnit((long) (time + RowTags.TIME_GAP)), from, to);
    }

    private static boolean isIn(double point, double from, double to) {
        return (point >= from && point < to) || point + 1 < to;
    }

    private double ofUnit(long unit) {
        long own = Seeds.derive(seed, unit);
        long first = unit - unit % FIFTHS;
        int below = 0;
        for (long other = first; other < first + FIFTHS; other++) {
            below += Seeds.derive(seed, other) < own ? 1 : 0;
        }
        return (below + Seeds.uniform(own, 0)) / FIFTHS;
    }
}
