package io.zonal.toolkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Permutations that move whole groups of rows. Groups trade places with others of about their size, and the larger of those lose
 * their last rows, so that a test by these permutations is exact.
 */
public final class GroupShuffle {

    /** So many groups have enough orders for any test. */
    private static final int FEWEST_ALIKE = 8;

    private final int[] rows;
    private final List<Stratum> strata = new ArrayList<>();

    /** So many groups of one size, which lie side by side among the rows that take part. */
    private record Stratum(int groups, int size) {}

    /** Prepares to shuffle some groups. */
    public GroupShuffle(RowGroups groups) {
        List<int[]> bySize = groups.members().stream()
                .sorted(Comparator.comparingInt(members -> members.length))
                .toList();
        IntStream.Builder kept = IntStream.builder();
        int from = 0;
        while (from < bySize.size()) {
            int size = bySize.get(from).length;
            int to = from + FEWEST_ALIKE;
            while (to < bySize.size() && bySize.get(to).length == size) {
                to++;
            }
            to = to + FEWEST_ALIKE > bySize.size() ? bySize.size() : to;
            bySize.subList(from, to)
                    .forEach(members -> Arrays.stream(members, 0, size).forEach(kept));
            strata.add(new Stratum(to - from, size));
            from = to;
        }
        this.rows = kept.build().toArray();
    }

    /** Returns the rows that take part. Independent ones all do, in their order. */
    public int[] rows() {
        return rows.clone();
    }

    /** Returns the values of the rows that take part. */
    public double[] select(double[] values) {
        return Arrays.stream(rows).mapToDouble(i -> values[i]).toArray();
    }

    /** Returns a random order of the rows that take part, as positions among them. */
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
