package io.zonal.tables.reading;

import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The summary of Misra and Gries. In bounded memory and in any order, it keeps every value that fills more than one cell
 * in {@link #KEPT}, and all values if they are no more than that.
 */
final class FrequentValues implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int KEPT = TypedColumn.MOST_LEVELS;

    private final Map<String, Long> counts = new HashMap<>();

    void add(String value) {
        add(value, 1L);
    }

    private void add(String value, long count) {
        counts.merge(value, count, Long::sum);
        if (counts.size() > 2 * KEPT) {
            long least = counts.values().stream()
                    .sorted(Comparator.reverseOrder())
                    .toList()
                    .get(KEPT);
            counts.values().removeIf(other -> other <= least);
            counts.replaceAll((any, other) -> other - least);
        }
    }

    void merge(FrequentValues other) {
        other.counts.forEach(this::add);
    }

    /** Returns the values that were kept, sorted. Some may be rare. */
    List<String> values() {
        return counts.keySet().stream().sorted().toList();
    }
}
