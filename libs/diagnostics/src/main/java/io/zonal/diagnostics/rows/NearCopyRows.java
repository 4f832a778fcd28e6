package io.zonal.diagnostics.rows;

import com.google.common.primitives.Doubles;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.toolkit.order.RadixSort;
import io.zonal.toolkit.order.Ranks;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.arrays.Selection;

/**
 * Finds rows that come in tight sets, as repeated measurements of one thing do. Widen a ball around a row: among independent rows
 * its content grows steadily, but here it stalls once the row's own set is inside.
 */
record NearCopyRows(SampledColumns columns, Core core) {

    /** The distances of some rows to all others are enough to show a stall. Their number follows from this many cells. */
    private static final double PROBED_CELLS = 3e7;

    private static final int FEWEST_PROBES = 32;
    private static final int MOST_PROBES = 200;
    private static final int MOST_NEIGHBOURS = 512;

    /** A set holds at most one row in this many. Larger ones are kinds of rows, and not copies. */
    private static final int FEWEST_SETS = 8;

    /** A ball stalls if it must grow this many times as much as it does afterwards; and then most rows must have a copy. */
    private static final double STALL = 1.7;

    private static final double MOST_ROWS = 0.75;

    /** After so long a stall, fewer rows will do. */
    private static final double LONG_STALL = 8;

    private static final double MANY_ROWS = 0.2;

    /** Columns with few values give copies by chance. Shuffling each column must leave at most this share of them. */
    private static final double BY_CHANCE = 0.4;

    /** Copies are taken to differ by at least this many standard deviations in each column. */
    private static final double RESOLUTION = 1e-3;

    /**
     * Returns the number of each row's set, if there are sets. Codes and levels make clumps of their own, so it compares the
     * measurements, and then those with the target. With all columns, only exact copies count.
     */
    Optional<int[]> sets() {
        int count = columns.measurements.size();
        List<double[][]> smooth = unrounded(columns.measurements);
        return (count < 2 ? Optional.<int[]>empty() : near(columns.measurements, smooth))
                .or(() -> count < 1
                        ? Optional.empty()
                        : near(
                                withTarget(columns.measurements, columns.target),
                                withTarget(
                                        smooth,
                                        unrounded(List.<double[][]>of(columns.target))
                                                .get(0))))
                .or(() -> new SharedTargets(columns).sets())
                .or(() -> count < columns.predictors.size()
                        ? ExactCopies.sets(withTarget(columns.predictors, columns.target))
                        : Optional.empty());
    }

    /** The target counts for a quarter of the columns. */
    private static List<double[][]> withTarget(List<double[][]> some, double[][] target) {
        double weight = Math.sqrt(Math.max(1, some.size() / 4.0));
        return Stream.concat(
                        some.stream(),
                        Stream.<double[][]>of(Arrays.stream(target)
                                .map(values -> Vectors.scaled(weight, values))
                                .toArray(double[][]::new)))
                .toList();
    }

    private List<double[][]> unrounded(List<double[][]> some) {
        return Parallel.map(core, some.size(), k -> {
            RandomGenerator random = Seeds.generator(Arrays.hashCode(some.get(k)[0]) + (long) k, "rounding");
            return Arrays.stream(some.get(k))
                    .map(values -> unrounded(values, random))
                    .toArray(double[][]::new);
        });
    }

    /** Takes some columns as they are, and without their rounding. */
    private Optional<int[]> near(List<double[][]> some, List<double[][]> smooth) {
        double[][] near = nearest(smooth);
        return radius(near, RESOLUTION * Math.sqrt(some.size())).stream()
                .filter(radius -> pairsWithin(nearest(SampledColumns.shuffled(smooth)), radius)
                        <= BY_CHANCE * pairsWithin(near, radius))
                .mapToObj(radius -> Linkage.of(SampledColumns.byRow(some), radius, columns.rows() / FEWEST_SETS))
                .findFirst();
    }

    /** Rounding puts rows on a grid, whose points would pass for sets. So the values are spread halfway to their nearest neighbour. */
    private static double[] unrounded(double[] values, RandomGenerator random) {
        int[] order = Ranks.order(values);
        double[] sorted = RowSet.select(values, order);
        double[] widths = new double[values.length];
        int distinct = 0;
        for (int from = 0, to = 0; from < sorted.length; from = to, distinct++) {
            while (to < sorted.length && sorted[to] == sorted[from]) {
                to++;
            }
            double above = to < sorted.length ? sorted[to] - sorted[from] : Double.POSITIVE_INFINITY;
            double width = Math.min(above, from > 0 ? sorted[from] - sorted[from - 1] : above);
            for (int k = from; k < to; k++) {
                widths[order[k]] = width;
            }
        }
        if (distinct == values.length || distinct < 2) {
            return values;
        }
        for (int i = 0; i < widths.length; i++) {
            widths[i] = values[i] + (random.nextDouble() - 0.5) * widths[i];
        }
        return widths;
    }

    /** Returns, for some rows, the ascending distances to their nearest others. Copies lie side by side, so they are spread out. */
    private double[][] nearest(List<double[][]> some) {
        int n = columns.rows();
        List<double[]> inputs = some.stream().flatMap(Arrays::stream).toList();
        int probes =
                (int) Math.min(Math.min(n, MOST_PROBES), Math.max(FEWEST_PROBES, PROBED_CELLS / n / inputs.size()));
        return Parallel.map(core, probes, p -> {
                    double[] squares = new double[n];
                    inputs.forEach(values -> addSquares(squares, values, values[(int) ((long) p * n / probes)]));
                    int kept = Math.min(n / 2, MOST_NEIGHBOURS);
                    Selection.select(squares, kept);
                    return Arrays.stream(squares, 0, 1 + kept)
                            .sorted()
                            .skip(1)
                            .map(Math::sqrt)
                            .toArray();
                })
                .toArray(double[][]::new);
    }

    private static void addSquares(double[] sums, double[] values, double centre) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += (values[i] - centre) * (values[i] - centre);
        }
    }

    private static long pairsWithin(double[][] near, double radius) {
        return Arrays.stream(near)
                .flatMapToDouble(Arrays::stream)
                .filter(distance -> distance <= radius)
                .count();
    }

    /** Returns the middle of the longest stall. Each step is to the ball that holds the root of 2 times as many neighbours. */
    private OptionalDouble radius(double[][] near, double resolution) {
        double[] all = Doubles.concat(near);
        RadixSort.sort(all);
        double[] contents = DoubleStream.iterate(
                        0.125, content -> content < near[0].length, content -> Math.sqrt(2) * content)
                .toArray();
        double[] logRadii = Arrays.stream(contents)
                .map(content -> Math.log(Math.max(resolution, all[(int) (content * near.length)])))
                .toArray();
        OptionalDouble best = OptionalDouble.empty();
        double longest = STALL;
        for (int k = 0; k + 3 < contents.length && contents[k] * FEWEST_SETS <= columns.rows(); k++) {
            int end = Math.min(k + 5, contents.length - 1);
            double afterwards = Math.max(0.01, (logRadii[end] - logRadii[k + 1]) / (end - k - 1));
            double stall = (logRadii[k + 1] - logRadii[k]) / afterwards;
            double radius = Math.exp((logRadii[k] + logRadii[k + 1]) / 2);
            long copied = Arrays.stream(near).filter(own -> own[0] <= radius).count();
            if (stall > longest && copied >= (stall > LONG_STALL ? MANY_ROWS : MOST_ROWS) * near.length) {
                longest = stall;
                best = OptionalDouble.of(radius);
            }
        }
        return best;
    }
}
