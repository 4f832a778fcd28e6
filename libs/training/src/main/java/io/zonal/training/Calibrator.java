package io.zonal.training;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.data.RowTags;
import io.zonal.model.Calibration;
import io.zonal.model.ErrorScale;
import io.zonal.model.IndexModel;
import io.zonal.model.Ranges;
import io.zonal.model.Scorecard;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.order.Ranks;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.validation.Folds;
import io.zonal.validation.HeldOutRows;
import io.zonal.validation.TestedModel;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Turns a model's errors on held-out rows into what conformal intervals need. */
public final class Calibrator {
    /** More scores than these would move no end of an interval visibly. */
    private static final int MOST_SCORES = 1999;

    /** The count of independent rows is rough, so it is never taken to rule out the usual levels, up to 95%. */
    private static final int FEWEST_SCORES = 39;

    /** A target with no more values than a rating scale is not expected to leave their range. */
    private static final int FEW_VALUES = 10;

    /** The rows on which the effect of an unknown column is measured. */
    private static final int DOUBTED_ROWS = 200;

    private final TestedModel tested;
    private final HeldOutRows held;

    /** The scores, and what they allow for. */
    public record Result(Calibration calibration, ErrorScale scale) {}

    /** Takes a model's held-out rows. */
    public Calibrator(TestedModel tested, HeldOutRows held) {
        this.tested = tested;
        this.held = held;
    }

    /** Takes the folds of all rows of the model, the columns that it may read, and how far past its range each was tested. */
    public Result calibrate(Folds folds, List<Variable> variables, IntToDoubleFunction horizon, long seed, Core core) {
        IndexModel model = tested.model();
        double[] labels = held.rows().labels();
        List<Variable> read = variables.stream()
                .filter(variable -> model.indices().of(variable.column()).isPresent())
                .toList();
        List<ErrorScale.Doubt> doubts = Parallel.map(
                core,
                read.size(),
                k -> doubt(read.get(k), horizon.applyAsDouble(read.get(k).column())));
        if (model.hasClasses()) {
            return new Result(
                    of(atRows(i -> Calibration.chances(
                            held.predicted().row(i),
                            ErrorScale.variance(doubts, held.rows().row(i)))[(int) labels[i]])),
                    new ErrorScale(Optional.empty(), doubts));
        }
        double[] errors = atRows(i -> labels[i] - held.predicted().get(i, 0));
        NoiseModel noise =
                NoiseModel.of(model, held, errors, folds.select(Ints.toArray(held.positions())), variables, seed, core);
        return new Result(
                of(atRows(i -> errors[i]
                        / Math.max(
                                Double.MIN_NORMAL,
                                ErrorScale.widened(
                                        noise.heldOutSizes()[i],
                                        doubts,
                                        held.rows().row(i),
                                        model.family().slope(held.predicted().get(i, 0)))))),
                new ErrorScale(Optional.of(noise.model()), doubts));
    }

    private ErrorScale.Doubt doubt(Variable variable, double horizon) {
        IndexModel model = tested.model();
        Scorecard card = model.indices().of(variable.column()).orElseThrow();
        double[] values = tested.rows().column(variable.column());
        double[] squares = IntStream.range(0, values.length)
                .filter(i -> !Double.isNaN(values[i]))
                .limit(DOUBTED_ROWS)
                .mapToDouble(i -> {
                    double[] indices = model.indices().at(tested.rows().row(i));
                    double[] known = model.eta(indices);
                    Vectors.addScaled(indices, -1, card.at(values[i]));
                    card.addTo(indices, Double.NaN);
                    double[] moves = model.eta(indices);
                    Vectors.addScaled(moves, -1, known);
                    // The difference of two of several outputs has twice their variance.
                    return moves.length == 1
                            ? moves[0] * moves[0]
                            : 2 * Stats.of(moves).sampleVariance();
                })
                .toArray();
        DoubleSummaryStatistics range =
                Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
        boolean isEmpty = range.getCount() == 0;
        return new ErrorScale.Doubt(
                variable.column(),
                Arrays.stream(squares).average().orElse(0),
                isEmpty ? 0 : range.getMin(),
                isEmpty ? 0 : range.getMax() + horizon,
                variable.levels() == 0);
    }

    private double[] atRows(IntToDoubleFunction value) {
        return IntStream.range(0, held.rows().count()).mapToDouble(value).toArray();
    }

    private Calibration of(double[] scores) {
        double[] labels = tested.rows().labels();
        boolean isDiscrete =
                Arrays.stream(labels).distinct().limit(FEW_VALUES + 1).count() <= FEW_VALUES;
        double least = isDiscrete ? Doubles.min(labels) : Doubles.min(labels) >= 0 ? 0 : -Double.MAX_VALUE;
        double largest = isDiscrete ? Doubles.max(labels) : Double.MAX_VALUE;
        return new Calibration(
                Matrix.ofRows(quantiles(scores)), new Ranges(Matrix.ofRows(new double[] {least, largest})));
    }

    /** Returns as many evenly spaced quantiles as there are independent rows. For such rows they are the sorted scores. */
    private double[] quantiles(double[] scores) {
        RowGroups rows = held.rows().groups();
        int[] order = Ranks.order(scores);
        int count = Math.min(Math.min(MOST_SCORES, scores.length), Math.max(FEWEST_SCORES, independentRows(scores)));
        double step = rows.totalWeight() * (1 + 1.0 / scores.length) / (count + 1);
        double[] quantiles = new double[count];
        int at = 0;
        double below = rows.tags().weight(order[0]);
        for (int k = 0; k < count; k++) {
            while (below < (k + 1) * step * (1 - 1e-9) && at + 1 < order.length) {
                below += rows.tags().weight(order[++at]);
            }
            quantiles[k] = scores[order[at]];
        }
        return quantiles;
    }

    /** Returns how many independent rows would tell as well how often a score is in the outer half. */
    private int independentRows(double[] scores) {
        RowGroups rows = held.rows().groups();
        if (!rows.tags().areDependent() && !rows.tags().has(RowTags.Kind.WEIGHT)) {
            return scores.length;
        }
        double[] ranks = Ranks.of(scores);
        double[] isOuter = atRows(i -> Math.abs((ranks[i] + 0.5) / ranks.length - 0.5) > 0.25 ? 1 : 0);
        double error = rows.standardError(isOuter);
        return error > 0 ? (int) (rows.variance(isOuter) / (error * error)) : rows.count();
    }
}
