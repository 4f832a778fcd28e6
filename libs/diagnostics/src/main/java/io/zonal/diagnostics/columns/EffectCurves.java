package io.zonal.diagnostics.columns;

import com.google.common.math.PairedStatsAccumulator;
import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.Bend;
import io.zonal.model.PenalisedModel;
import io.zonal.model.Ranges;
import io.zonal.model.Sums;
import io.zonal.model.penalised.FoldModel;
import io.zonal.model.penalised.Outcome;
import io.zonal.model.penalised.RowSet;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.NumberCoding;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Traces how a column moves the predictions. A number gets the accumulated local effects of Apley and Zhu: each row moves only
 * across its own interval, so the model is never asked about rows unlike those that it saw. Near copies move along with it.
 */
public final class EffectCurves {

    private static final int MOST_ROWS = 600;
    private static final int INTERVALS = 12;

    /** The share of the values at each end that lie beyond the curve. */
    private static final double TAIL = 0.02;

    /** Each level is given to so many rows. */
    private static final int ROWS_PER_LEVEL = 120;

    private static final int MOST_LEVELS = 30;

    /** A trend holds if it makes up this share of all the moves of the rows. */
    private static final double MOSTLY = 0.6;

    private final Coding coding;
    private final RowSet all;
    private final RowSet rows;
    private final List<FoldModel> folds;

    /** The predictor, and then that of each fold. */
    private final List<PenalisedModel> models;

    /** For each model and row. */
    private final List<double[][]> sums;

    private final double[] overall;

    /** One model's curve, and how far its rows moved in all, for each output. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Traced(double[][] means, double[] net, double[] byInterval, double[] byRow) {}

    /** Prepares to trace the columns of a predictor. */
    public EffectCurves(Outcome outcome, Coding coding) {
        this.coding = coding;
        this.all = outcome.rows();
        this.rows = all.where(row -> true, MOST_ROWS);
        this.folds = outcome.folds();
        this.models = Stream.concat(Stream.of(outcome.model()), folds.stream().map(FoldModel::model))
                .toList();
        this.sums = models.stream()
                .map(model -> IntStream.range(0, rows.count())
                        .mapToObj(i -> model.sums(rows.inputs(i)))
                        .toArray(double[][]::new))
                .toList();
        this.overall = new double[models.get(0).at(rows.inputs(0)).length];
        for (int i = 0; i < rows.count(); i++) {
            Vectors.addScaled(overall, share(i), models.get(0).atSums(sums.get(0)[i]));
        }
    }

    private double share(int row) {
        return rows.tags().weight(row) / rows.groups().totalWeight();
    }

    /** Returns the curve of the first member of a set, unless the rows show only one value of it. */
    public Optional<EffectCurve> of(ColumnSet set, ColumnSummary first) {
        int column = set.members().get(0);
        return coding.columns().get(column) instanceof NumberCoding
                ? ofNumber(set, column)
                : ofLevels(set, column, first);
    }

    private Optional<EffectCurve> ofNumber(ColumnSet set, int column) {
        int lead = coding.start(column);
        int[] measured = IntStream.range(0, rows.count())
                .filter(i -> coding.columns().get(column).width() < 2 || rows.column(lead + 1)[i] == 0)
                .toArray();
        double[] edges = edges(Arrays.stream(measured)
                .mapToDouble(i -> rows.column(lead)[i])
                .sorted()
                .toArray());
        if (edges.length < 2) {
            return Optional.empty();
        }
        int[] inputs = set.members().stream()
                .filter(k -> coding.columns().get(k) instanceof NumberCoding)
                .mapToInt(coding::start)
                .toArray();
        double[] slopes = Arrays.stream(inputs)
                .mapToDouble(j -> slope(rows.column(j), rows.column(lead)))
                .toArray();
        List<Traced> each = IntStream.range(0, models.size())
                .mapToObj(m -> accumulated(m, measured, edges, inputs, slopes))
                .toList();
        Traced own = each.get(0);
        // Of classes in an order, the middle one moves most, but the outer ones say which way.
        int output = leading(IntStream.range(0, overall.length)
                .mapToDouble(c -> own.byRow()[c] + 2 * Math.abs(own.net()[c]))
                .toArray());
        double enough = MOSTLY * own.byRow()[output];
        EffectCurve.Trend trend = Math.abs(own.net()[output]) > enough
                ? (own.net()[output] > 0 ? EffectCurve.Trend.RISES : EffectCurve.Trend.FALLS)
                : own.byInterval()[output] > enough ? EffectCurve.Trend.TURNS : EffectCurve.Trend.INTERACTS;
        return Optional.of(
                curve(column, edges, List.of(), each.stream().map(Traced::means).toList(), output, trend));
    }

    private static double[] edges(double[] sorted) {
        double[] distinct = Arrays.stream(sorted).distinct().toArray();
        if (distinct.length <= INTERVALS + 1) {
            return distinct;
        }
        // Ties may leave few quantiles, so those of the different values are added.
        double[] edges = quantiles(sorted);
        return 2 * edges.length > INTERVALS
                ? edges
                : DoubleStream.concat(Arrays.stream(edges), Arrays.stream(quantiles(distinct)))
                        .sorted()
                        .distinct()
                        .toArray();
    }

    private static double[] quantiles(double[] sorted) {
        return IntStream.rangeClosed(0, INTERVALS)
                .mapToDouble(k -> sorted[(int) ((TAIL + (1 - 2 * TAIL) * k / INTERVALS) * sorted.length)])
                .distinct()
                .toArray();
    }

    private static double slope(double[] values, double[] along) {
        PairedStatsAccumulator pairs = new PairedStatsAccumulator();
        IntStream.range(0, values.length).forEach(i -> pairs.add(along[i], values[i]));
        return pairs.populationCovariance() / pairs.xStats().populationVariance();
    }

    private Traced accumulated(int m, int[] measured, double[] edges, int[] inputs, double[] slopes) {
        UnaryOperator<double[]> part = models.get(m).partOf(inputs);
        double[][] moves = new double[overall.length][edges.length];
        double[][] sizes = new double[overall.length][edges.length];
        double[] shares = new double[edges.length];
        for (int i : measured) {
            double[] values = rows.inputs(i, inputs);
            int found = Arrays.binarySearch(edges, values[0]);
            int upper = Math.max(1, Math.min(edges.length - 1, found >= 0 ? found : -found - 1));
            VariedRow row = new VariedRow(models.get(m), sums.get(m)[i], part, values);
            double[] below = row.at(moved(values, slopes, edges[upper - 1]));
            double[] above = row.at(moved(values, slopes, edges[upper]));
            shares[upper] += share(i);
            for (int c = 0; c < above.length; c++) {
                moves[c][upper] += share(i) * (above[c] - below[c]);
                sizes[c][upper] += share(i) * Math.abs(above[c] - below[c]);
            }
        }
        Traced traced = new Traced(
                new double[overall.length][edges.length],
                new double[overall.length],
                new double[overall.length],
                new double[overall.length]);
        for (int c = 0; c < overall.length; c++) {
            double[] curve = traced.means()[c];
            for (int k = 1; k < edges.length; k++) {
                double step = shares[k] > 0 ? moves[c][k] / shares[k] : 0;
                curve[k] = curve[k - 1] + step;
                traced.net()[c] += step;
                traced.byInterval()[c] += Math.abs(step);
                traced.byRow()[c] += shares[k] > 0 ? sizes[c][k] / shares[k] : 0;
            }
            double shift = overall[c] - meanAtRows(curve, edges, measured, inputs[0]);
            Arrays.setAll(curve, k -> curve[k] + shift);
        }
        return traced;
    }

    private double meanAtRows(double[] curve, double[] edges, int[] measured, int input) {
        Ranges ends = Ranges.of(new double[][] {edges});
        Sums line = new Sums(
                Matrix.ofRows(new double[1]),
                Matrix.ofRows(new double[1]),
                List.of(new Bend(0, Matrix.ofRows(edges), Matrix.ofRows(curve))));
        return Arrays.stream(measured)
                        .mapToDouble(i -> share(i) * line.at(new double[] {ends.hold(0, rows.column(input)[i])})[0])
                        .sum()
                / Arrays.stream(measured).mapToDouble(this::share).sum();
    }

    private static double[] moved(double[] values, double[] slopes, double first) {
        double[] moved = values.clone();
        Vectors.addScaled(moved, first - values[0], slopes);
        return moved;
    }

    /** Each level is set as a row that has it does, so that its near copies agree with it. */
    private Optional<EffectCurve> ofLevels(ColumnSet set, int column, ColumnSummary summary) {
        int[] own = new ColumnSet(List.of(column), List.of()).inputs(coding);
        int[] inputs = set.inputs(coding);
        List<ColumnSummary.Effect> levels = summary.effects();
        Map<Integer, double[]> examples = new TreeMap<>();
        IntStream.range(0, levels.size())
                .boxed()
                .sorted(Comparator.comparingLong(group -> -levels.get(group).rows()))
                .limit(MOST_LEVELS)
                .forEach(group -> IntStream.range(0, all.count())
                        .filter(i -> IntStream.range(0, own.length)
                                .allMatch(k -> all.column(own[k])[i] == (k + 1 == group ? 1 : 0)))
                        .findFirst()
                        .ifPresent(i -> examples.put(group, all.inputs(i, inputs))));
        if (examples.size() < 2) {
            return Optional.empty();
        }
        List<double[][]> each = IntStream.range(0, models.size())
                .mapToObj(m -> atLevels(m, inputs, List.copyOf(examples.values())))
                .toList();
        int output = leading(Arrays.stream(each.get(0))
                .mapToDouble(means -> Doubles.max(means) - Doubles.min(means))
                .toArray());
        List<String> names = examples.keySet().stream()
                .map(group -> levels.get(group).label())
                .toList();
        return Optional.of(curve(column, new double[0], names, each, output, EffectCurve.Trend.BY_LEVEL));
    }

    /** Returns the overall mean, plus what giving each level to the first rows adds to theirs. */
    private double[][] atLevels(int m, int[] inputs, List<double[]> levels) {
        UnaryOperator<double[]> part = models.get(m).partOf(inputs);
        int count = Math.min(ROWS_PER_LEVEL, rows.count());
        double total = IntStream.range(0, count).mapToDouble(this::share).sum();
        double[][] means = new double[levels.size()][];
        Arrays.setAll(means, level -> overall.clone());
        for (int i = 0; i < count; i++) {
            VariedRow row = new VariedRow(models.get(m), sums.get(m)[i], part, rows.inputs(i, inputs));
            double[] asItIs = models.get(m).atSums(sums.get(m)[i]);
            for (int level = 0; level < means.length; level++) {
                Vectors.addScaled(means[level], share(i) / total, row.at(levels.get(level)));
                Vectors.addScaled(means[level], -share(i) / total, asItIs);
            }
        }
        return Matrix.ofRows(means).transpose().toArray();
    }

    private static int leading(double[] sizes) {
        return sizes.length == 2 ? 1 : Doubles.indexOf(sizes, Doubles.max(sizes));
    }

    /**
     * A fit to m of the n rows differs from the fit to all by {@code (n - m) / m} times the latter's variance. Folds are few, so each
     * point's estimate of that is averaged with the curve's median.
     */
    private EffectCurve curve(
            int column,
            double[] values,
            List<String> levels,
            List<double[][]> each,
            int output,
            EffectCurve.Trend trend) {
        Matrix means = Matrix.ofRows(each.get(0));
        Matrix variances = Matrix.of(
                means.rows(),
                means.columns(),
                (c, k) -> IntStream.range(0, folds.size())
                        .mapToDouble(f -> Math.pow(each.get(f + 1)[c][k] - means.get(c, k), 2)
                                * folds.get(f).trainingRows()
                                / Math.max(1, all.count() - folds.get(f).trainingRows()))
                        .average()
                        .orElse(0));
        return new EffectCurve(
                coding.columns().get(column).name(),
                Matrix.ofRows(values),
                levels,
                Matrix.of(
                        means.rows(),
                        means.columns(),
                        (c, k) -> means.rows() > 1 ? Doubles.constrainToRange(means.get(c, k), 0, 1) : means.get(c, k)),
                Matrix.of(
                        means.rows(),
                        means.columns(),
                        (c, k) -> Math.sqrt(
                                (variances.get(c, k) + Quantiles.median().compute(variances.row(c))) / 2)),
                output,
                trend);
    }
}
