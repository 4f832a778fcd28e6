package io.zonal.diagnostics.columns;

import com.google.common.math.Quantiles;
import com.google.common.primitives.Doubles;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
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
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Traces how a column moves the predictions, and how sure that is. The other members of its set move along with it. */
public final class EffectCurves {

    /** Each level is given to so many rows. */
    private static final int ROWS_PER_LEVEL = 120;

    private static final int MOST_LEVELS = 30;

    private final Coding coding;
    private final Outcome outcome;
    private final TracedRows traced;

    /** Prepares to trace the columns of a predictor. */
    public EffectCurves(Outcome outcome, Coding coding) {
        this.coding = coding;
        this.outcome = outcome;
        this.traced = new TracedRows(outcome);
    }

    /** Returns the curve of the first member of a set, unless the rows show only one value of it. */
    public Optional<EffectCurve> of(ColumnSet set, ColumnSummary first) {
        int column = set.members().get(0);
        return coding.columns().get(column) instanceof NumberCoding
                ? ofNumber(set, column)
                : ofLevels(set, column, first);
    }

    private Optional<EffectCurve> ofNumber(ColumnSet set, int column) {
        RowSet rows = traced.rows;
        LocalEffects.Moves moves = LocalEffects.Moves.of(
                rows,
                IntStream.range(0, rows.count())
                        .filter(i -> coding.columns().get(column).width() < 2
                                || rows.column(coding.start(column) + 1)[i] == 0)
                        .toArray(),
                set.members().stream()
                        .filter(k -> coding.columns().get(k) instanceof NumberCoding)
                        .mapToInt(coding::start)
                        .toArray());
        if (moves.edges().length < 2) {
            return Optional.empty();
        }
        List<LocalEffects> each = byModel(model -> new LocalEffects(traced, model, moves));
        int output = leading(each.get(0)::strength);
        return Optional.of(curve(
                column,
                moves.edges(),
                List.of(),
                each.stream().map(effects -> effects.means).toList(),
                output,
                each.get(0).trend(output)));
    }

    /** Each level is set as a row that has it does, so that its near copies agree with it. */
    private Optional<EffectCurve> ofLevels(ColumnSet set, int column, ColumnSummary summary) {
        RowSet all = outcome.rows();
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
        List<double[][]> each = byModel(model -> atLevels(model, inputs, List.copyOf(examples.values())));
        int output = leading(c -> Doubles.max(each.get(0)[c]) - Doubles.min(each.get(0)[c]));
        List<String> names = examples.keySet().stream()
                .map(group -> levels.get(group).label())
                .toList();
        return Optional.of(curve(column, new double[0], names, each, output, EffectCurve.Trend.BY_LEVEL));
    }

    /** Returns the overall mean, plus what giving each level to the first rows adds to theirs. */
    private double[][] atLevels(int model, int[] inputs, List<double[]> levels) {
        IntFunction<VariedRow> varied = traced.varying(model, inputs);
        int count = Math.min(ROWS_PER_LEVEL, traced.rows.count());
        double total = Arrays.stream(traced.shares, 0, count).sum();
        double[][] means = new double[levels.size()][];
        Arrays.setAll(means, level -> traced.overall.clone());
        for (int i = 0; i < count; i++) {
            VariedRow row = varied.apply(i);
            double[] asItIs = row.at(traced.rows.inputs(i, inputs));
            for (int level = 0; level < means.length; level++) {
                Vectors.addScaled(means[level], traced.shares[i] / total, row.at(levels.get(level)));
                Vectors.addScaled(means[level], -traced.shares[i] / total, asItIs);
            }
        }
        return Matrix.ofRows(means).transpose().toArray();
    }

    private <T> List<T> byModel(IntFunction<T> trace) {
        return IntStream.range(0, traced.models.size()).mapToObj(trace).toList();
    }

    private int leading(IntToDoubleFunction strength) {
        double[] strengths =
                IntStream.range(0, traced.overall.length).mapToDouble(strength).toArray();
        return strengths.length == 2 ? 1 : Doubles.indexOf(strengths, Doubles.max(strengths));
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
        List<FoldModel> folds = outcome.folds();
        Matrix means = Matrix.ofRows(each.get(0));
        Matrix variances = Matrix.of(
                means.rows(),
                means.columns(),
                (c, k) -> IntStream.range(0, folds.size())
                        .mapToDouble(f -> Math.pow(each.get(f + 1)[c][k] - means.get(c, k), 2)
                                * folds.get(f).trainingRows()
                                / Math.max(
                                        1, outcome.rows().count() - folds.get(f).trainingRows()))
                        .average()
                        .orElseThrow());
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
