package io.zonal.model.penalised;

import com.google.common.primitives.Doubles;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.Ranks;
import io.zonal.toolkit.RowGroups;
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
        OptionalDouble auc) {
    /** A chance is never taken to be less, so that one row cannot make the loss infinite. */
    private static final double LEAST_CHANCE = 1e-15;

    /** Takes each row's label, and its mean alone or the probability of each class. A class of -1 had no chance. */
    public static Scores of(double[] labels, double[][] predicted, RowTags tags) {
        RowGroups weighted = RowGroups.of(tags, labels.length);
        int rows = labels.length;
        OptionalDouble none = OptionalDouble.empty();
        if (predicted[0].length == 1) {
            double error = mean(weighted, i -> Math.pow(labels[i] - predicted[i][0], 2));
            double variance = weighted.variance(labels);
            return new Scores(
                    rows,
                    variance > 0 ? OptionalDouble.of(1 - error / variance) : none,
                    OptionalDouble.of(Math.sqrt(error)),
                    none,
                    none,
                    none);
        }
        return new Scores(
                rows,
                none,
                none,
                OptionalDouble.of(mean(
                        weighted, i -> Doubles.indexOf(predicted[i], Doubles.max(predicted[i])) == labels[i] ? 1 : 0)),
                OptionalDouble.of(mean(
                        weighted,
                        i -> -Math.log(Math.max(LEAST_CHANCE, labels[i] < 0 ? 0 : predicted[i][(int) labels[i]])))),
                IntStream.range(0, predicted[0].length)
                        .mapToObj(c -> auc(labels, predicted, c, tags))
                        .flatMapToDouble(OptionalDouble::stream)
                        .average());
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
