package io.zonal.model.penalised;

import com.google.common.math.Stats;
import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.Bend;
import io.zonal.model.Sums;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What a sum is built from. The straight terms are standardised numbers, and a centred indicator for each level, the first
 * included. A number may also have a basis of bends. Nothing here depends on the labels, so all folds share it.
 */
final class Terms {
    /** A number that is nearly always the same is scaled by this share of its range, so that its rare values stay modest. */
    private static final double LEAST_SCALE = 0.125;

    /** The same for indicators, whose range is 1. */
    private static final double LEAST_LEVEL_SCALE = 0.5;

    /** Beyond this many straight terms, and more than rows, the span of the rows takes their place. */
    private static final int MOST_UNROTATED = 300;

    /** The coefficients of all curves together, which bounds the cost of a step. */
    private static final int MOST_BENDS = 400;

    /** The k-th wave of a curve has a standard deviation of k to this power: between that of a random walk and its integral. */
    private static final double DECAY = -1.25;

    /** The waves of a curve for each unit of the cube root of the rows: 13 for 1,000. The penalty takes care of any to spare. */
    private static final double WAVES_PER_ROOT = 1.3;

    final int inputs;
    final List<Straight> straight;
    final List<Curved> curved;

    /**
     * The term {@code shift + sum_k weights[k] x[inputs[k]]}.
     *
     * @param group shared by the terms of one column, which share a penalty
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Straight(int[] inputs, double[] weights, double shift, int group) {
        double[] on(RowSet rows) {
            double[] values = new double[rows.count()];
            Arrays.fill(values, shift);
            for (int k = 0; k < inputs.length; k++) {
                Vectors.addScaled(values, weights[k], rows.x[inputs[k]]);
            }
            return values;
        }
    }

    /** The bends of a straight term. They are uncorrelated with it, and have mean 0. */
    record Curved(int term, Bend basis) {
        int size() {
            return basis.values().rows();
        }
    }

    private Terms(int inputs, List<Straight> straight, List<Curved> curved) {
        this.inputs = inputs;
        this.straight = straight;
        this.curved = curved;
    }

    static Terms of(RowSet rows, List<InputGroup> groups, IntPredicate mayBend) {
        List<Straight> straight = new ArrayList<>();
        List<Integer> numbers = new ArrayList<>();
        for (int g = 0; g < groups.size(); g++) {
            InputGroup group = groups.get(g);
            if (group.areLevels()) {
                straight.addAll(ofLevels(group.inputs(), g, rows));
            } else {
                if (mayBend.test(group.inputs().get(0))) {
                    numbers.add(straight.size());
                }
                straight.add(ofNumber(group.inputs().get(0), g, rows));
            }
        }
        if (straight.size() > Math.max(MOST_UNROTATED, rows.count())) {
            return new Terms(rows.x.length, rotated(straight, rows), List.of());
        }
        int waves = wavesFor(rows.count(), numbers.size());
        List<Curved> curved = waves < 2
                ? List.of()
                : numbers.stream()
                        .flatMap(term -> curve(term, straight.get(term), waves, rows).stream())
                        .toList();
        return new Terms(rows.x.length, straight, curved);
    }

    /** The best number of knots grows about as the cube root of the rows. */
    private static int wavesFor(int rows, int numbers) {
        return rows < 2 * numbers
                ? 0
                : (int) Math.min(WAVES_PER_ROOT * Math.cbrt(rows), MOST_BENDS / Math.max(1.0, numbers));
    }

    private static Straight ofNumber(int input, int group, RowSet rows) {
        Stats stats = Stats.of(rows.x[input]);
        double scale = Math.max(stats.populationStandardDeviation(), LEAST_SCALE * (stats.max() - stats.min()));
        double factor = scale > 0 ? 1 / scale : 0;
        return new Straight(new int[] {input}, new double[] {factor}, -factor * stats.mean(), group);
    }

    /** All levels share one scale, so that a rare one is shrunk more. Two levels need only one term. */
    private static List<Straight> ofLevels(List<Integer> inputs, int group, RowSet rows) {
        double[] means =
                inputs.stream().mapToDouble(j -> Stats.meanOf(rows.x[j])).toArray();
        double rest = Arrays.stream(means).sum();
        double variance =
                Arrays.stream(means).map(p -> p * (1 - p)).sum() + (inputs.size() > 1 ? rest * (1 - rest) : 0);
        double factor = 1 / Math.max(LEAST_LEVEL_SCALE, Math.sqrt(Math.max(0, variance)));
        List<Straight> terms = new ArrayList<>();
        for (int k = 0; k < means.length; k++) {
            terms.add(new Straight(new int[] {inputs.get(k)}, new double[] {factor}, -factor * means[k], group));
        }
        if (inputs.size() > 1) {
            terms.add(new Straight(
                    Ints.toArray(inputs),
                    inputs.stream().mapToDouble(j -> -factor).toArray(),
                    factor * rest,
                    group));
        }
        return terms;
    }

    /** Under one penalty for all terms the solution lies in the span of the rows, so an orthonormal basis of it loses nothing. */
    private static List<Straight> rotated(List<Straight> terms, RowSet rows) {
        double[][] values = Matrix.ofRows(
                        terms.stream().map(term -> term.on(rows)).toArray(double[][]::new))
                .transpose()
                .toArray();
        List<double[]> basis = new ArrayList<>();
        for (double[] row : values) {
            double length = Vectors.norm(row);
            for (int sweep = 0; sweep < 2; sweep++) {
                basis.forEach(axis -> Vectors.addScaled(row, -Vectors.dot(row, axis), axis));
            }
            if (Vectors.norm(row) > 1e-9 * length) {
                basis.add(Vectors.unit(row));
            }
        }
        Terms whole = new Terms(rows.x.length, terms, List.of());
        int[] all = IntStream.range(0, rows.x.length).toArray();
        return basis.stream()
                .map(axis -> whole.sums(Matrix.ofRows(axis), List.of()))
                .map(sum -> new Straight(all, sum.axes().row(0), sum.shifts().get(0, 0), 0))
                .toList();
    }

    /** The waves are cosines of the position of a knot, so a curve is smooth in the rank of a value, however skewed they are. */
    private static Optional<Curved> curve(int term, Straight straight, int most, RowSet rows) {
        int input = straight.inputs()[0];
        double[] sorted = Arrays.stream(rows.x[input]).sorted().toArray();
        double[] knots = knots(sorted, most + 1);
        if (knots.length < 3) {
            return Optional.empty();
        }
        int last = knots.length - 1;
        Bend waves = new Bend(
                input,
                Matrix.ofRows(knots),
                Matrix.of(
                        last, knots.length, (k, j) -> Math.pow(k + 1, DECAY) * Math.cos(Math.PI * (k + 1) * j / last)));
        double mean = Stats.meanOf(sorted);
        double[] mass = new double[knots.length];
        double[] moment = new double[knots.length];
        double squares = 0;
        for (double x : sorted) {
            int segment = waves.segment(x);
            double share = waves.share(x, segment);
            mass[segment] += (1 - share) / sorted.length;
            mass[segment + 1] += share / sorted.length;
            moment[segment] += (1 - share) * (x - mean);
            moment[segment + 1] += share * (x - mean);
            squares += (x - mean) * (x - mean);
        }
        double[] levels = waves.values().times(mass);
        double[] slopes = Vectors.scaled(1 / squares, waves.values().times(moment));
        return Optional.of(new Curved(
                term,
                new Bend(
                        input,
                        waves.knots(),
                        Matrix.of(
                                last,
                                knots.length,
                                (k, j) -> waves.values().get(k, j) - levels[k] - slopes[k] * (knots[j] - mean)))));
    }

    /** Quantiles, in which no value counts for more than one interval, so that many zeros do not use up the knots. */
    private static double[] knots(double[] sorted, int most) {
        double[] distinct = Arrays.stream(sorted).distinct().toArray();
        if (distinct.length <= most) {
            return distinct;
        }
        int cap = Math.max(1, sorted.length / most);
        double[] thinned = IntStream.range(0, sorted.length)
                .filter(i -> i < cap || sorted[i] != sorted[i - cap])
                .mapToDouble(i -> sorted[i])
                .toArray();
        return IntStream.range(0, most)
                .mapToDouble(k -> thinned[(int) Math.round(k * (thinned.length - 1.0) / (most - 1))])
                .distinct()
                .toArray();
    }

    /** Returns the group of each straight term. */
    int[] groups() {
        return straight.stream().mapToInt(Straight::group).toArray();
    }

    /** Returns the curve that each bend belongs to. */
    int[] curveOfBends() {
        return IntStream.range(0, curved.size())
                .flatMap(c -> IntStream.range(0, curved.get(c).size()).map(k -> c))
                .toArray();
    }

    /** Returns the sums that have some weights of the straight terms and, unless there are none, of each curve's bends. */
    Sums sums(Matrix weights, List<Matrix> bends) {
        double[][] axes = new double[weights.rows()][inputs];
        double[] shifts = new double[weights.rows()];
        for (int a = 0; a < axes.length; a++) {
            for (int t = 0; t < straight.size(); t++) {
                Straight term = straight.get(t);
                shifts[a] += weights.get(a, t) * term.shift();
                for (int k = 0; k < term.inputs().length; k++) {
                    axes[a][term.inputs()[k]] += weights.get(a, t) * term.weights()[k];
                }
            }
        }
        return new Sums(
                Matrix.of(axes.length, inputs, (a, j) -> axes[a][j]),
                Matrix.of(axes.length, 1, (a, j) -> shifts[a]),
                IntStream.range(0, bends.size())
                        .mapToObj(c -> {
                            Bend basis = curved.get(c).basis();
                            return new Bend(
                                    basis.input(), basis.knots(), bends.get(c).times(basis.values()));
                        })
                        .toList());
    }
}
