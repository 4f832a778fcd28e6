package io.zonal.validation.directions;

import com.google.common.math.Stats;
import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.dependence.GroupShuffle;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tests for any trend in the label, by shuffling it. It fits nothing and so needs no held-out rows, which makes it far more
 * powerful for a weak trend or a rare class. One statistic is the evidence for a ridge regression; the other is the strongest
 * relation with any one column, or with its square. Groups are shuffled whole; a series is filtered, and its blocks get random signs.
 */
final class TrendTest {
    /** The cells that are shuffled thousands of times. More rows would show a trend on held-out ones. */
    private static final int MOST_CELLS = 400_000;

    /** The rows of a wide table, whose products have to be decomposed. */
    private static final int FEWEST_ROWS = 400;

    /** A test passes if fewer shuffles than this reach the data. */
    private static final int FEW_ABOVE = 5;

    /** A level that would take more shuffles is left to the held-out rows. */
    private static final int MOST_SHUFFLES = 20_000;

    /** A far cell counts as one of this many standard deviations. */
    private static final double CLIP = 3;

    /** The ridge penalties, beside the largest eigenvalue: from 10 down to this power of a tenth. */
    private static final int PENALTIES = 8;

    private final RowGroups groups;
    private final GroupShuffle shuffle;
    private final int rows;
    private final double[][] labels;
    private final Design axes;
    private final double[] eigenvalues;
    private final Design single;

    private TrendTest(double[][] columns, double[] y, int classes, RowTags tags, Core core) {
        this.groups = RowGroups.of(tags, y.length).filtered();
        this.shuffle = new GroupShuffle(tags.areSeries() ? RowGroups.of(RowTags.none(), y.length) : groups);
        this.rows = shuffle.rows().length;
        double[][] targets = (classes > 2
                        ? IntStream.range(0, classes)
                                .mapToObj(c -> Arrays.stream(y)
                                        .map(label -> label == c ? 1 : 0)
                                        .toArray())
                        : Stream.of(Ranks.of(y)))
                .map(TrendTest::unit)
                .toArray(double[][]::new);
        UnaryOperator<double[]> filter = groups.cautiousDriftFilter(targets);
        UnaryOperator<double[]> tested = values -> unit(shuffle.select(filter.apply(unit(values))));
        this.labels = Arrays.stream(targets).map(tested).toArray(double[][]::new);
        Matrix x = Matrix.ofRows(Arrays.stream(columns).map(tested).toArray(double[][]::new));
        boolean isWide = x.rows() > rows;
        Eigenpairs pairs = core.algebra().eigen(core.regressions().gram(isWide ? x : x.transpose()));
        double[] values = pairs.values();
        this.eigenvalues =
                Arrays.stream(values).filter(value -> value > 1e-10 * values[0]).toArray();
        Matrix vectors = pairs.vectors().firstRows(eigenvalues.length);
        Matrix scores = isWide ? vectors : vectors.times(x);
        this.axes = core.regressions()
                .design(Matrix.of(
                        eigenvalues.length,
                        rows,
                        (k, i) -> scores.get(k, i) / (isWide ? 1 : Math.sqrt(eigenvalues[k]))));
        double limit = CLIP / Math.sqrt(y.length);
        this.single = core.regressions()
                .design(Matrix.ofRows(Arrays.stream(columns)
                        .map(column -> Arrays.stream(unit(column))
                                .map(value -> Math.max(-limit, Math.min(limit, value)))
                                .toArray())
                        .flatMap(column -> Stream.of(
                                column,
                                Arrays.stream(column)
                                        .map(value -> value * value)
                                        .toArray()))
                        .map(tested)
                        .toArray(double[][]::new)));
    }

    /**
     * Returns whether there is a trend, with at most some chance of saying so wrongly. Identical rows may be pasted copies or
     * separate observations, so unless they are known to be separate, the trend must show either way.
     */
    static boolean finds(Problem problem, boolean copiesAreSeparate, double level, Core core) {
        int shuffles = (int) Math.min(MOST_SHUFFLES + 1, Math.ceil(2 * FEW_ABOVE / level) - 1);
        if (shuffles > MOST_SHUFFLES) {
            return false;
        }
        Subsample some = problem.samples()
                .subsample(Math.max(FEWEST_ROWS, MOST_CELLS / problem.samples().dimension()), problem.seed());
        double[][] columns = problem.unmixing()
                .map(some::indices)
                .orElseGet(some::inputs)
                .transpose()
                .toArray();
        double[] y = some.labels().column(0);
        int[] groups = IdenticalRows.groups(some);
        int[] firsts = IntStream.range(0, y.length)
                .filter(i ->
                        copiesAreSeparate || problem.facts().hasDependentRows() || i == 0 || groups[i] != groups[i - 1])
                .toArray();
        UnaryOperator<double[]> once =
                values -> Arrays.stream(firsts).mapToDouble(i -> values[i]).toArray();
        RandomGenerator random = Seeds.generator(problem.seed(), "trend");
        return new TrendTest(columns, y, problem.classes(), some.tags(), core).passes(shuffles, random)
                && (firsts.length == y.length
                        || new TrendTest(
                                        Arrays.stream(columns).map(once).toArray(double[][]::new),
                                        once.apply(y),
                                        problem.classes(),
                                        RowTags.none(),
                                        core)
                                .passes(shuffles, random));
    }

    /** Each statistic has half the level. Shuffling ends once both have been reached often enough. */
    private boolean passes(int shuffles, RandomGenerator random) {
        List<ToDoubleFunction<double[][]>> statistics = List.of(this::ridgeEvidence, this::strongestColumn);
        double[] observed = statistics.stream()
                .mapToDouble(statistic -> statistic.applyAsDouble(labels))
                .toArray();
        int[] above = new int[observed.length];
        for (int k = 0; k < shuffles && Ints.min(above) < FEW_ABOVE; k++) {
            double[][] shuffled = unrelated(random);
            for (int s = 0; s < above.length; s++) {
                if (above[s] < FEW_ABOVE
                        && statistics.get(s).applyAsDouble(shuffled) >= observed[s] - 1e-6 * Math.abs(observed[s])) {
                    above[s]++;
                }
            }
        }
        return Ints.min(above) < FEW_ABOVE;
    }

    /** Returns labels that have nothing to do with the columns. Signs keep the jumps of a series where those of the columns are. */
    private double[][] unrelated(RandomGenerator random) {
        if (groups.tags().areSeries()) {
            double[] signs = groups.randomSigns(random);
            return Arrays.stream(labels)
                    .map(label -> IntStream.range(0, rows)
                            .mapToDouble(i -> signs[i] * label[i])
                            .toArray())
                    .toArray(double[][]::new);
        }
        int[] order = shuffle.order(random);
        return Arrays.stream(labels)
                .map(label -> Arrays.stream(order).mapToDouble(i -> label[i]).toArray())
                .toArray(double[][]::new);
    }

    /** Twice the log ratio of the evidence for a ridge regression to that for none, at the best penalty. */
    private double ridgeEvidence(double[][] targets) {
        double[][] along = axes.times(targets);
        double best = Double.NEGATIVE_INFINITY;
        for (int power = -1; power <= PENALTIES && eigenvalues.length > 0; power++) {
            double penalty = eigenvalues[0] * Math.pow(0.1, power);
            double sum = 0;
            for (double[] products : along) {
                double explained = 0;
                for (int k = 0; k < products.length; k++) {
                    explained += products[k] * products[k] * eigenvalues[k] / (eigenvalues[k] + penalty);
                    sum -= Math.log1p(eigenvalues[k] / penalty);
                }
                sum -= (rows - 1) * Math.log(Math.max(1e-12, 1 - explained));
            }
            best = Math.max(best, sum);
        }
        return eigenvalues.length > 0 ? best : 0;
    }

    private double strongestColumn(double[][] targets) {
        double[][] along = single.times(targets);
        return IntStream.range(0, along[0].length)
                .mapToDouble(j -> Arrays.stream(along)
                        .mapToDouble(products -> products[j] * products[j])
                        .sum())
                .max()
                .orElse(0);
    }

    /** Centres some values, and scales them to length 1, unless they are constant up to the rounding of floats. */
    private static double[] unit(double[] values) {
        double mean = Stats.meanOf(values);
        double[] centred = Arrays.stream(values).map(value -> value - mean).toArray();
        return Vectors.norm(centred) > 1e-5 * Vectors.norm(values) ? Vectors.unit(centred) : new double[values.length];
    }
}
