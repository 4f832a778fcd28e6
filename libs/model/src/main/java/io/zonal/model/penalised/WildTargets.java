package io.zonal.model.penalised;

import io.zonal.toolkit.Fences;
import io.zonal.toolkit.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** Finds the rows whose target is a slip or a code: it stands far apart, and nothing in the inputs sets those rows apart too. */
final class WildTargets {
    /** A target is far if it lies this many times the width of all others beyond them. No long tail does that often. */
    private static final double FAR = 5;

    /** The chance that slips are taken for signal. */
    private static final double LEVEL = 0.005;

    private WildTargets() {}

    /** Returns a test of a row's position. Each end is judged on its own. */
    static IntPredicate of(RowSet rows) {
        double[] fences = Fences.of(rows.y, FAR);
        return Stream.<IntPredicate>of(i -> rows.y[i] < fences[0], i -> rows.y[i] > fences[1])
                .filter(isFar -> !standApart(
                        IntStream.range(0, rows.count()).filter(isFar).toArray(), rows))
                .reduce(i -> false, IntPredicate::or);
    }

    /**
     * Fisher's test, in each input, that some rows lie high, low, or at both ends: by chance, minus the logarithm of the share
     * of rows further out is exponential. One row alone may be wrong in several cells.
     */
    private static boolean standApart(int[] some, RowSet rows) {
        List<DoubleUnaryOperator> tails = List.of(p -> p, p -> 1 - p, p -> 2 * Math.min(p, 1 - p));
        return some.length > 1
                && Arrays.stream(rows.x)
                        .map(Ranks::of)
                        .anyMatch(ranks -> tails.stream()
                                .mapToDouble(tail -> Arrays.stream(some)
                                        .mapToDouble(
                                                i -> -Math.log(tail.applyAsDouble((ranks[i] + 0.5) / ranks.length)))
                                        .sum())
                                .anyMatch(sum -> RegularizedGamma.Q.value(some.length, sum)
                                        < LEVEL / (tails.size() * rows.x.length)));
    }
}
