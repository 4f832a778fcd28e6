package io.zonal.api.spi;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Work that was left out to save time.
 *
 * @param work what it was, such as "opg" or "leap at degree 4 on more rows"
 * @param enough the least effort that would do it, if any would
 */
public record Skipped(String work, Optional<Effort> enough) {
    /** Returns one sentence for each effort that would do some of the work. */
    public static List<String> describe(Collection<Skipped> all) {
        Comparator<Optional<Effort>> order = Comparator.comparing((Optional<Effort> effort) -> effort.isEmpty())
                .thenComparing(effort -> effort.orElse(Effort.THOROUGH));
        Map<Optional<Effort>, SortedSet<String>> byEffort = new TreeMap<>(order);
        // Work that was skipped at several sizes is named once, with the least effort that would try any of it.
        Set<String> named = new HashSet<>();
        all.stream()
                .sorted(Comparator.comparing(Skipped::enough, order))
                .filter(one -> named.add(one.work))
                .forEach(one -> byEffort.computeIfAbsent(one.enough, effort -> new TreeSet<>())
                        .add(one.work));
        return byEffort.entrySet().stream()
                .map(group -> group.getKey()
                                .map(effort -> "skipped to save time, but tried at --effort " + effort + ": ")
                                .orElse("skipped, as too slow at any effort: ")
                        + String.join("; ", group.getValue()))
                .toList();
    }
}
