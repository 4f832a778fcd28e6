package io.zonal.model;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.LinkNetwork;
import io.zonal.model.explain.ModelTables;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tabulates a link. It starts from the ends of each index, and adds values where straight lines between them are furthest off. */
final class LinkTables {
    /** The shares of the target's standard deviation that may go to those lines, and to rounding the scores. */
    private static final double TOLERANCE = 0.012;

    private static final double ROUNDING = 0.001;

    /** A profile is only a sketch. */
    private static final double OF_PROFILE = 0.05;

    /** The values of an index are chosen among at least so many, for a table of one index and of two. */
    private static final int STEPS_OF_ONE = 400;

    private static final int STEPS_OF_TWO = 100;

    /** The steepest slope is looked for at so many points. */
    private static final int PROBES = 4000;

    private static final MathContext WEIGHTS = new MathContext(8);

    private final IndexModel model;
    private final ModelFacts facts;
    private final boolean hasOffsets;
    private final double[] bases;

    LinkTables(IndexModel model, ModelFacts facts, boolean hasOffsets) {
        this.model = model;
        this.facts = facts;
        this.hasOffsets = hasOffsets;
        this.bases = model.indices().bases().row(0);
    }

    /** Returns the change of a score that moves no prediction by more than the target's standard deviation. */
    double scoreUnit() {
        return facts.deviation() / facts.steepest();
    }

    /** Returns the same for an index, but no more than its range. */
    double indexUnit(int index) {
        RandomGenerator random = Seeds.generator(0, "slopes");
        double step = width(index) / STEPS_OF_ONE;
        double largest = 1.0 / STEPS_OF_ONE;
        for (int probe = 0; probe < PROBES; probe++) {
            double[] point = IntStream.range(0, bases.length)
                    .mapToDouble(a -> end(a, 0) + random.nextDouble() * width(a))
                    .toArray();
            double[] before = model.eta(point);
            point[index] += step;
            largest = Math.max(largest, error(before, model.eta(point)));
        }
        return step > 0 ? step / largest : 1;
    }

    private double end(int index, int which) {
        return model.ranges().ends().get(index, which);
    }

    private double width(int index) {
        return end(index, 1) - end(index, 0);
    }

    /** Returns how far two predictions are apart, in standard deviations of the target. Beyond those of the fit, they count as the steepest does. */
    private double error(double[] scores, double[] others) {
        double ofScores = largestDifference(scores, others) / scoreUnit();
        return hasOffsets || ofScores == 0
                ? ofScores
                : Math.min(
                        ofScores,
                        largestDifference(
                                        model.family().means(scores),
                                        model.family().means(others))
                                / facts.deviation());
    }

    private static double largestDifference(double[] first, double[] second) {
        double largest = 0;
        for (int c = 0; c < first.length; c++) {
            largest = Math.max(largest, Math.abs(first[c] - second[c]));
        }
        return largest;
    }

    /** Takes the decimals of each index. */
    ModelTables.Link table(int[] decimals) {
        LinkNetwork link = model.link();
        int rank = bases.length;
        if (link.units() == 0) {
            return new ModelTables.Affine(Matrix.of(
                    link.outputs(),
                    rank + 1,
                    (c, a) -> BigDecimal.valueOf(
                                    a < rank
                                            ? link.skip().get(c, a)
                                            : link.last().get(c, 0))
                            .round(WEIGHTS)
                            .doubleValue()));
        }
        if (rank == 2) {
            return new Refinement(steps(0, STEPS_OF_TWO, decimals[0]), steps(1, STEPS_OF_TWO, decimals[1]), (u, v) ->
                            new double[] {u, v})
                    .within(TOLERANCE);
        }
        List<ModelTables.Grid> each = IntStream.range(0, rank)
                .mapToObj(a -> new Refinement(steps(a, STEPS_OF_ONE, decimals[a]), new double[1], (u, none) -> {
                            double[] point = bases.clone();
                            point[a] = u;
                            return point;
                        })
                        .within(rank == 1 ? TOLERANCE : OF_PROFILE))
                .toList();
        return rank == 1 ? each.get(0) : new ModelTables.Profiles(each);
    }

    /** Returns the ends of an index, and between them the multiples of a round step. */
    private double[] steps(int index, int fewest, int decimals) {
        double longest = Math.max(width(index) / fewest, Math.pow(10, -decimals));
        double decade = Math.pow(10, Math.floor(Math.log10(longest)));
        double step = decade * (longest >= 5 * decade ? 5 : longest >= 2 * decade ? 2 : 1);
        DoubleStream inner = LongStream.rangeClosed(
                        (long) Math.ceil(end(index, 0) / step), (long) Math.floor(end(index, 1) / step))
                .mapToDouble(k -> k * step);
        return DoubleStream.concat(DoubleStream.of(end(index, 0), end(index, 1)), inner)
                .map(value -> Decimals.round(value, decimals))
                .sorted()
                .distinct()
                .toArray();
    }

    private record Miss(int row, int column) {}

    /** The scores on a fine grid, and the lines of it that are kept. A lone index has a second axis of one value. */
    private final class Refinement {
        private final double[][] axes;
        private final double[][][] scores;
        private final List<NavigableSet<Integer>> kept;

        Refinement(double[] down, double[] across, BiFunction<Double, Double, double[]> indices) {
            this.axes = new double[][] {down, across};
            this.scores = Arrays.stream(down)
                    .mapToObj(u -> Arrays.stream(across)
                            .mapToObj(v -> model.eta(indices.apply(u, v)))
                            .toArray(double[][]::new))
                    .toArray(double[][][]::new);
            this.kept = Arrays.stream(axes)
                    .<NavigableSet<Integer>>map(axis -> new TreeSet<>(List.of(0, axis.length - 1)))
                    .toList();
        }

        ModelTables.Grid within(double tolerance) {
            for (Optional<Miss> worst = worst(tolerance); worst.isPresent(); worst = worst(tolerance)) {
                keepLineThrough(worst.get());
            }
            int decimals = Decimals.within(ROUNDING * scoreUnit());
            int[][] lines = kept.stream().map(Ints::toArray).toArray(int[][]::new);
            return new ModelTables.Grid(
                    IntStream.range(0, axes[1].length > 1 ? 2 : 1)
                            .mapToObj(a -> Arrays.stream(lines[a])
                                    .mapToObj(k -> axes[a][k])
                                    .toList())
                            .toList(),
                    IntStream.range(0, model.link().outputs())
                            .mapToObj(c -> Matrix.of(
                                    lines[0].length,
                                    lines[1].length,
                                    (k, m) -> Decimals.round(scores[lines[0][k]][lines[1][m]][c], decimals)))
                            .toList(),
                    decimals);
        }

        /** Returns the point that straight lines miss most, if that is by more than a tolerance. */
        private Optional<Miss> worst(double tolerance) {
            Optional<Miss> worst = Optional.empty();
            double largest = tolerance;
            for (int i = 0; i < scores.length; i++) {
                for (int j = 0; j < scores[i].length; j++) {
                    int row = i;
                    double error = error(scores[i][j], along(1, j, column -> along(0, row, k -> scores[k][column])));
                    if (error > largest) {
                        largest = error;
                        worst = Optional.of(new Miss(i, j));
                    }
                }
            }
            return worst;
        }

        /** Takes the line that mends more of the miss. */
        private void keepLineThrough(Miss miss) {
            double[] own = scores[miss.row][miss.column];
            double down = error(own, along(0, miss.row, k -> scores[k][miss.column]));
            double across = error(own, along(1, miss.column, m -> scores[miss.row][m]));
            if (down >= across ? !kept.get(0).add(miss.row) : !kept.get(1).add(miss.column)) {
                kept.get(0).add(miss.row);
                kept.get(1).add(miss.column);
            }
        }

        /** Joins the values at the kept lines on either side of a position. */
        private double[] along(int axis, int position, IntFunction<double[]> values) {
            int from = requireNonNull(kept.get(axis).floor(position));
            int to = requireNonNull(kept.get(axis).ceiling(position));
            return between(values.apply(from), values.apply(to), axes[axis], from, position, to);
        }

        private double[] between(double[] first, double[] second, double[] axis, int from, int at, int to) {
            double share = to == from ? 0 : (axis[at] - axis[from]) / (axis[to] - axis[from]);
            double[] mixed = Vectors.scaled(1 - share, first);
            Vectors.addScaled(mixed, share, second);
            return mixed;
        }
    }
}
