package io.zonal.model.penalised;

import com.google.common.math.Stats;
import com.google.common.primitives.Doubles;
import io.zonal.toolkit.Ranks;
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

    /** Takes each row's label, and its mean alone or the probability of each class. */
    public static Scores of(double[] labels, double[][] predicted) {
        int rows = labels.length;
        OptionalDouble none = OptionalDouble.empty();
        if (predicted[0].length == 1) {
            double error = mean(rows, i -> Math.pow(labels[i] - predicted[i][0], 2));
            double variance = Stats.of(labels).populationVariance();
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
                        rows, i -> Doubles.indexOf(predicted[i], Doubles.max(predicted[i])) == labels[i] ? 1 : 0)),
                OptionalDouble.of(mean(rows, i -> -Math.log(Math.max(LEAST_CHANCE, predicted[i][(int) labels[i]])))),
                IntStream.range(0, predicted[0].length)
                        .mapToObj(c -> auc(labels, predicted, c))
                        .flatMapToDouble(OptionalDouble::stream)
                        .average());
    }

    private static double mean(int rows, IntToDoubleFunction term) {
        return IntStream.range(0, rows).mapToDouble(term).average().orElseThrow();
    }

    /** The chance that a row of a class gets a higher probability of it than a row of another, by the sum of their ranks. */
    private static OptionalDouble auc(double[] labels, double[][] predicted, int positive) {
        double[] ranks = Ranks.of(
                Arrays.stream(predicted).mapToDouble(row -> row[positive]).toArray());
        double[] own = IntStream.range(0, labels.length)
                .filter(i -> labels[i] == positive)
                .mapToDouble(i -> ranks[i])
                .toArray();
        double pairs = own.length * (double) (labels.length - own.length);
        return pairs > 0
                ? OptionalDouble.of((Arrays.stream(own).sum() - own.length * (own.length - 1.0) / 2) / pairs)
                : OptionalDouble.empty();
    }

    /** Returns R squared, or for classes the accuracy. */
    public OptionalDouble quality() {
        return r2.isPresent() ? r2 : accuracy;
    }
}
