package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.data.RowTags;
import io.zonal.model.Calibration;
import io.zonal.model.NoiseScale;
import io.zonal.model.Ranges;
import io.zonal.toolkit.Ranks;
import io.zonal.toolkit.RowGroups;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Turns a predictor's errors on held-out rows into a {@link Calibration}. */
public record Calibrator(Outcome outcome, HeldOutRows held) {

    /** More scores than these would move no end of an interval visibly. */
    private static final int MOST_SCORES = 1999;

    /** The count of independent rows is rough, so it is never taken to rule out the usual levels, up to 95%. */
    private static final int FEWEST_SCORES = 39;

    /** A varying scale must add this much to the mean log-likelihood of the held-out errors: that of a spread of a tenth. */
    private static final double WORTHWHILE = 0.005;

    /** Takes the inputs on which the size of the noise may depend. */
    public Calibration calibrate(List<InputGroup> inputs, long seed, Core core) {
        double[] labels = held.rows().y;
        if (outcome.model().hasClasses()) {
            return of(atRows(i -> held.predicted().get(i, (int) labels[i])), Optional.empty());
        }
        double[] errors = atRows(i -> labels[i] - held.predicted().get(i, 0));
        NoiseFit noise = new NoiseFit(outcome, inputs, seed, core);
        double[] sizes = noise.scale().isPresent() ? atRows(i -> noise.at(held, i)) : new double[0];
        return sizes.length > 0 && fitsBetter(errors, sizes)
                ? of(atRows(i -> errors[i] / sizes[i]), noise.scale())
                : of(errors, Optional.empty());
    }

    private double[] atRows(IntToDoubleFunction value) {
        return IntStream.range(0, held.rows().count()).mapToDouble(value).toArray();
    }

    /** Compares the likelihoods of Laplace's law, each at its best multiple of the scale. */
    private boolean fitsBetter(double[] errors, double[] sizes) {
        RowGroups rows = held.rows().groups();
        double constant = rows.mean(atRows(i -> Math.abs(errors[i])));
        double factor = rows.mean(atRows(i -> Math.abs(errors[i]) / sizes[i]));
        return Math.log(constant / factor) - rows.mean(atRows(i -> Math.log(sizes[i]))) > WORTHWHILE;
    }

    private Calibration of(double[] scores, Optional<NoiseScale> scale) {
        Target target = Target.of(outcome.rows().y, 0);
        double least = target.isDiscrete() ? target.least() : target.least() >= 0 ? 0 : -Double.MAX_VALUE;
        double largest = target.isDiscrete() ? target.largest() : Double.MAX_VALUE;
        return new Calibration(
                outcome.model(), Matrix.ofRows(quantiles(scores)), scale, new Ranges(Matrix.ofRows(new double[] {
                    least, largest
                })));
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
