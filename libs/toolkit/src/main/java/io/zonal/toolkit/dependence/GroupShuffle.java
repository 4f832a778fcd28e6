package io.zonal.toolkit.dependence;

import io.zonal.toolkit.order.Shuffle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Permutations that move whole groups of rows. Groups trade places with others of about their size, and the larger of those lose
 * up to half their rows, so that a test by these permutations is exact.
 */
public final class GroupShuffle implements RowShuffle {

    /** So many groups have enough orders for any test, so smaller ones are not joined to them. */
    private static final int ENOUGH_ALIKE = 8;

    private final int[] rows;
    private final List<Stratum> strata = new ArrayList<>();

    /** So many groups of one size, which lie side by side among the rows that take part. */
    private record Stratum(int groups, int size) {}

    /** Prepares to shuffle some groups. */
    public GroupShuffle(RowGroups groups) {
        List<int[]> bySize = groups.members().stream()
                .sorted(Comparator.comparingInt(members -> -members.length))
                .toList();
        IntStream.Builder kept = IntStream.builder();
        int from = 0;
        while (from < bySize.size()) {
            int to = from + 1;
            while (to < bySize.size()
                    && (bySize.get(to).length == bySize.get(to - 1).length
                            || (to - from < ENOUGH_ALIKE && 2 * bySize.get(to).length >= bySize.get(from).length))) {
                to++;
            }
            int size = bySize.get(to - 1).length;
            bySize.subList(from, to)
                    .forEach(members -> Arrays.stream(members, 0, size).forEach(kept));
            strata.add(new Stratum(to - from, size));
            from = to;
        }
        this.rows = kept.build().toArray();
    }

    @Override
    public int[] rows() {
        return rows.clone();
    }

    @Override
    public int[] order(RandomGenerator random) {
        int[] order = new int[rows.length];
        int at = 0;
        for (Stratum stratum : strata) {
            int start = at;
            for (int group : Shuffle.order(stratum.groups(), random)) {
                for (int k = 0; k < stratum.size(); k++) {
                    order[at++] = start + group * stratum.size() + k;
                }
            }
        }
        return order;
    }
}
