package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Measures of some predictions. Those for a number are absent for classes, and the reverse. */
public record Scores(
        long rows,
        OptionalDouble r2,
        OptionalDouble rmse,
        OptionalDouble accuracy,
        OptionalDouble logLoss,
        OptionalDouble auc,
        OptionalDouble devianceExplained) {

    /** Takes each row's label, and its mean alone or the probability of each class. A class of -1 had no chance. */
    public static Scores of(ExponentialFamily family, double[] labels, double[][] predicted, RowTags tags) {
        RowGroups weighted = RowGroups.of(tags, labels.length);
        int rows = labels.length;
        OptionalDouble none = OptionalDouble.empty();
        double[] constant = deviancesOfConstant(family, labels, predicted[0].length, tags);
        double deviance = mean(weighted, i -> family.deviance(labels[i], predicted[i]));
        double explained = 1 - deviance / weighted.mean(constant);
        // A label that the family rules out, such as a negative count, has no deviance.
        OptionalDouble share =
                weighted.variance(labels) > 0 && Double.isFinite(explained) ? OptionalDouble.of(explained) : none;
        if (predicted[0].length == 1) {
            double error = mean(weighted, i -> Math.pow(labels[i] - predicted[i][0], 2));
            double variance = weighted.variance(labels);
            return new Scores(
                    rows,
                    variance > 0 ? OptionalDouble.of(1 - error / variance) : none,
                    OptionalDouble.of(Math.sqrt(error)),
                    none,
                    none,
                    none,
                    share);
        }
        return new Scores(
                rows,
                none,
                none,
                OptionalDouble.of(mean(
                        weighted, i -> Doubles.indexOf(predicted[i], Doubles.max(predicted[i])) == labels[i] ? 1 : 0)),
                OptionalDouble.of(deviance / 2),
                IntStream.range(0, predicted[0].length)
                        .mapToObj(c -> auc(labels, predicted, c, tags))
                        .flatMapToDouble(OptionalDouble::stream)
                        .average(),
                share);
    }

    /** Returns each row's deviance under the model without a predictor, which has so many means and knows the offsets. */
    public static double[] deviancesOfConstant(ExponentialFamily family, double[] labels, int means, RowTags tags) {
        double[] deviances = new double[labels.length];
        if (family == ExponentialFamily.MULTINOMIAL) {
            double[] shares = new double[means];
            double total = RowGroups.totalWeight(tags, labels.length);
            IntStream.range(0, labels.length)
                    .filter(i -> labels[i] >= 0)
                    .forEach(i -> shares[(int) labels[i]] += tags.weight(i) / total);
            Arrays.setAll(deviances, i -> family.deviance(labels[i], shares));
            return deviances;
        }
        double[] known = means == 1
                ? labels
                : Arrays.stream(labels).map(label -> Math.max(0, label)).toArray();
        double[] offsets =
                IntStream.range(0, labels.length).mapToDouble(tags::offset).toArray();
        double shift = family.balancingShift(known, offsets, tags);
        Arrays.setAll(deviances, i -> family.deviance(known[i], family.means(offsets[i] + shift)));
        return deviances;
    }

    private static double mean(RowGroups rows, IntToDoubleFunction term) {
        return rows.mean(IntStream.range(0, rows.rows()).mapToDouble(term).toArray());
    }

    /** The chance that a row of a class gets a higher probability of it than a row of another. A tie counts half. */
    private static OptionalDouble auc(double[] labels, double[][] predicted, int positive, RowTags tags) {
        int[] order = Ranks.order(
                Arrays.stream(predicted).mapToDouble(row -> row[positive]).toArray());
        double positives = 0;
        double negatives = 0;
        double pairs = 0;
        int next = 0;
        while (next < order.length) {
            double tie = predicted[order[next]][positive];
            double[] tied = new double[2];
            do {
                tied[labels[order[next]] == positive ? 1 : 0] += tags.weight(order[next]);
                next++;
            } while (next < order.length && predicted[order[next]][positive] == tie);
            pairs += tied[1] * (negatives + tied[0] / 2);
            negatives += tied[0];
            positives += tied[1];
        }
        return positives * negatives > 0 ? OptionalDouble.of(pairs / (positives * negatives)) : OptionalDouble.empty();
    }

    /** Returns R squared, or for classes the accuracy. */
    public OptionalDouble quality() {
        return r2.isPresent() ? r2 : accuracy;
    }
}
