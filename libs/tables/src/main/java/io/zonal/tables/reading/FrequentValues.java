package io.zonal.tables.reading;

import io.zonal.tables.source.Cells;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * The summary of Misra and Gries. In bounded memory and in any order, it keeps every value that fills more than one cell
 * in {@link #KEPT}, and all values if they are no more than that.
 */
final class FrequentValues implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int KEPT = TypedColumn.MOST_LEVELS;

    private final Map<String, Long> counts = new HashMap<>();
    private boolean isComplete = true;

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
            isComplete = false;
            counts.values().removeIf(other -> other <= least);
            counts.replaceAll((any, other) -> other - least);
        }
    }

    void merge(FrequentValues other) {
        isComplete &= other.isComplete;
        other.counts.forEach(this::add);
    }

    /** Returns whether no value was dropped. */
    boolean isComplete() {
        return isComplete;
    }

    /** Returns the values that were kept, sorted, each in its commonest spelling. Some may be rare. */
    List<String> values() {
        Comparator<String> commonestFirst = Comparator.<String>comparingLong(value -> -counts.getOrDefault(value, 0L))
                .thenComparing(Comparator.naturalOrder());
        return counts.keySet().stream()
                .collect(Collectors.toMap(Cells::folded, value -> value, BinaryOperator.minBy(commonestFirst)))
                .values()
                .stream()
                .sorted()
                .toList();
    }

    /** Returns whether some value has several spellings. */
    boolean hasOtherSpellings() {
        return values().size() < counts.size();
    }
}
