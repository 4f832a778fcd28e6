package io.zonal.diagnostics.rows;

import com.google.common.primitives.Doubles;
import io.zonal.validation.directions.IdenticalRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds rows that were pasted many times in a table of levels and codes. Identical rows stay together anyway, unless they are so
 * usual that they would be taken for separate observations.
 */
final class ExactCopies {

    /** Shuffling each column must leave at most this share of the identical pairs. Related levels give many more than shuffled ones. */
    private static final double BY_CHANCE = 0.02;

    private ExactCopies() {}

    /** Returns the number of each row's set, if chance does not explain them. */
    static Optional<int[]> sets(List<double[][]> columns) {
        int[] sets = identical(columns);
        return Optional.of(sets)
                .filter(any ->
                        IdenticalRows.areUsual(Arrays.stream(sets).sorted().toArray())
                                && pairs(identical(SampledColumns.shuffled(columns))) <= BY_CHANCE * pairs(sets));
    }

    private static int[] identical(List<double[][]> columns) {
        Map<List<Double>, Integer> numbers = new HashMap<>();
        return Arrays.stream(SampledColumns.byRow(columns))
                .mapToInt(row -> numbers.computeIfAbsent(Doubles.asList(row), any -> numbers.size()))
                .toArray();
    }

    private static long pairs(int[] sets) {
        long[] sizes = new long[sets.length];
        long pairs = 0;
        for (int set : sets) {
            pairs += sizes[set]++;
        }
        return pairs;
    }
}
