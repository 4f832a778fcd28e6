package io.zonal.diagnostics.columns;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.model.explain.Trend;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.validation.RowSet;
import io.zonal.validation.TestedModel;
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

    /** A level, or a gap, is spoken of if it has so many rows, or this share of them. */
    private static final int COMMON_ROWS = 20;

    private static final double COMMON_SHARE = 0.05;

    private final Coding coding;
    private final TestedModel tested;
    private final TracedRows traced;

    /** Prepares to trace the columns of a model. */
    public EffectCurves(TracedRows traced, Coding coding) {
        this.coding = coding;
        this.tested = traced.tested;
        this.traced = traced;
    }

    /** Returns the curve of the first member of a set, unless the rows show only one value of it. */
    public Optional<EffectCurve> of(ColumnSet set) {
        int column = set.members().get(0);
        return coding.columns().get(column) instanceof LevelCoding levels
                ? ofLevels(set, column, levels)
                : ofNumber(set, column);
    }

    private Optional<EffectCurve> ofNumber(ColumnSet set, int column) {
        RowSet rows = traced.rows;
        LocalEffects.Moves moves = LocalEffects.Moves.of(
                rows,
                IntStream.range(0, rows.count())
                        .filter(i -> !Double.isNaN(rows.column(column)[i]))
                        .toArray(),
                set.members().stream()
                        .filter(k -> coding.columns().get(k) instanceof NumberCoding)
                        .mapToInt(Integer::intValue)
                        .toArray());
        if (moves.edges().length < 2) {
            return Optional.empty();
        }
        List<LocalEffects> each = byModel(model -> new LocalEffects(traced, model, moves));
        int output = leading(each.get(0)::strength);
        return Optional.of(curve(
                set,
                moves.edges(),
                List.of(),
                List.of(),
                each.stream().map(effects -> effects.means).toList(),
                output,
                each.get(0).trend(output),
                each.get(0).isSteady(output),
                Doubles.asList(each.get(0).ofLogOdds)));
    }

    /** Each level is set as a row that has it does, so that its near copies agree with it. */
    private Optional<EffectCurve> ofLevels(ColumnSet set, int column, LevelCoding levels) {
        RowSet all = tested.rows();
        int[] columns = Ints.toArray(set.members());
        int gap = levels.slots().size() - 1;
        Map<Integer, double[]> examples = new TreeMap<>();
        IntStream.rangeClosed(0, gap)
                .boxed()
                .sorted(Comparator.comparingLong(
                        slot -> -levels.slots().get(slot).rows()))
                .limit(MOST_LEVELS)
                .forEach(slot -> IntStream.range(0, all.count())
                        .filter(i -> slot == gap ? Double.isNaN(all.column(column)[i]) : all.column(column)[i] == slot)
                        .findFirst()
                        .ifPresent(i -> examples.put(slot, all.row(i, columns))));
        if (examples.size() < 2) {
            return Optional.empty();
        }
        List<AtLevels> each = byModel(model -> atLevels(model, columns, List.copyOf(examples.values())));
        int output = leading(each.get(0)::span);
        List<String> names = examples.keySet().stream()
                .map(slot -> slot < levels.levels().size()
                        ? levels.levels().get(slot)
                        : slot == gap ? ColumnSummary.Effect.GAP : ColumnSummary.Effect.OTHERS)
                .toList();
        List<Integer> slots = List.copyOf(examples.keySet());
        long total = levels.slots().stream().mapToLong(LevelCoding.Slot::rows).sum();
        List<Integer> common = IntStream.range(0, slots.size())
                .filter(k -> slots.get(k) < levels.levels().size()
                        && isCommon(levels.slots().get(slots.get(k)).rows(), total))
                .boxed()
                .toList();
        return Optional.of(curve(
                set,
                new double[0],
                names,
                common,
                each.stream().map(AtLevels::means).toList(),
                output,
                Trend.BY_LEVEL,
                each.get(0).span(output) >= LocalEffects.MOSTLY * each.get(0).sizes[output],
                List.of()));
    }

    /** The mean prediction at each level, and for each output the mean size of what the levels do to a row. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record AtLevels(double[][] means, double[] sizes) {
        double span(int output) {
            return Doubles.max(means[output]) - Doubles.min(means[output]);
        }
    }

    /** A mean is the overall one, plus what giving the level to the first rows adds to theirs. */
    private AtLevels atLevels(int model, int[] columns, List<double[]> levels) {
        IntFunction<VariedRow> varied = traced.varying(model, columns);
        int count = Math.min(ROWS_PER_LEVEL, traced.rows.count());
        double total = Arrays.stream(traced.shares, 0, count).sum();
        double[][] means = new double[traced.overall.length][levels.size()];
        double[] sizes = new double[means.length];
        for (int i = 0; i < count; i++) {
            VariedRow row = varied.apply(i);
            double[] asItIs = row.at(traced.rows.row(i, columns));
            Matrix given = Matrix.ofRows(levels.stream().map(row::at).toArray(double[][]::new));
            for (int c = 0; c < means.length; c++) {
                double shift = traced.overall[c] - asItIs[c];
                Vectors.addScaled(
                        means[c],
                        traced.shares[i] / total,
                        Arrays.stream(given.column(c)).map(mean -> mean + shift).toArray());
                sizes[c] += traced.shares[i] / total * (Doubles.max(given.column(c)) - Doubles.min(given.column(c)));
            }
        }
        return new AtLevels(means, sizes);
    }

    private <T> List<T> byModel(IntFunction<T> trace) {
        return IntStream.range(0, traced.models.size()).mapToObj(trace).toList();
    }

    private int leading(IntToDoubleFunction strength) {
        double[] strengths =
                IntStream.range(0, traced.overall.length).mapToDouble(strength).toArray();
        return strengths.length == 2 ? 1 : Doubles.indexOf(strengths, Doubles.max(strengths));
    }

    private static boolean isCommon(long rows, long total) {
        return rows >= Math.min(COMMON_ROWS, COMMON_SHARE * (double) total);
    }

    /** Gives the rows that lack a column the values of its set in rows that have it. */
    private Optional<EffectCurve.Gap> gap(ColumnSet set, int output) {
        RowSet all = tested.rows();
        int[] columns = Ints.toArray(set.members());
        double[] lead = all.column(columns[0]);
        int[] lacking = IntStream.range(0, all.count())
                .filter(i -> Double.isNaN(lead[i]))
                .limit(ROWS_PER_LEVEL)
                .toArray();
        int[] donors = IntStream.range(0, all.count())
                .filter(i -> !Double.isNaN(lead[i]))
                .limit(ROWS_PER_LEVEL)
                .toArray();
        if (donors.length == 0 || !isCommon(lacking.length, all.count())) {
            return Optional.empty();
        }
        double with = 0;
        double without = 0;
        double total = 0;
        for (int k = 0; k < lacking.length; k++) {
            double[] row = all.row(lacking[k]);
            double weight = all.tags().weight(lacking[k]);
            double offset = all.tags().offset(lacking[k]);
            with += weight * tested.model().at(row, offset)[output];
            for (int column : columns) {
                row[column] = all.column(column)[donors[k % donors.length]];
            }
            without += weight * tested.model().at(row, offset)[output];
            total += weight;
        }
        return Optional.of(new EffectCurve.Gap(with / total, without / total));
    }

    private EffectCurve curve(
            ColumnSet set,
            double[] values,
            List<String> levels,
            List<Integer> common,
            List<double[][]> each,
            int output,
            Trend trend,
            boolean isSteady,
            List<Double> ofLogOdds) {
        Matrix means = Matrix.ofRows(each.get(0));
        return new EffectCurve(
                coding.columns().get(set.members().get(0)).name(),
                Matrix.ofRows(values),
                levels,
                common,
                Matrix.of(
                        means.rows(),
                        means.columns(),
                        (c, k) -> means.rows() > 1 ? Doubles.constrainToRange(means.get(c, k), 0, 1) : means.get(c, k)),
                FoldErrors.of(tested, each.stream().map(Matrix::ofRows).toList()),
                output,
                trend,
                isSteady,
                ofLogOdds,
                gap(set, output));
    }
}
