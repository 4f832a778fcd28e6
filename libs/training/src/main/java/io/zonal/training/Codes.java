package io.zonal.training;

import io.zonal.tables.reading.Recoding;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.toolkit.plugin.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the columns of whole numbers that are names, such as postal codes: as levels they predict clearly better than by a curve. */
public final class Codes {
    /** A column is tried as levels if rows with the same number share their errors by so many standard errors. */
    private static final double SUSPECT = 3;

    /** The suspects are tried from the likeliest on, until so many have failed. */
    private static final int MOST_FAILURES = 2;

    private Codes() {}

    /**
     * One such column.
     *
     * @param listsAll whether it has no numbers but those of the recoding
     */
    public record Found(Recoding recoding, boolean listsAll) {}

    private record Suspect(Variable variable, double evidence) {}

    static List<Found> among(PlainModels models, IntPredicate mayBeNames) {
        TrainingRows rows = models.task().rows;
        List<Variable> whole = rows.variables.stream()
                .filter(variable ->
                        mayBeNames.test(variable.column()) && areWhole(rows.values.column(variable.column())))
                .toList();
        double[][] errors = whole.isEmpty() ? new double[0][] : errors(models);
        List<Suspect> suspects = Parallel.map(
                        rows.core,
                        whole.size(),
                        k -> new Suspect(
                                whole.get(k),
                                evidence(rows.values.column(whole.get(k).column()), errors)))
                .stream()
                .filter(suspect -> suspect.evidence > SUSPECT)
                .sorted(Comparator.comparingDouble(suspect -> -suspect.evidence))
                .toList();
        List<Found> found = new ArrayList<>();
        PlainModels best = models;
        for (int k = 0; k < suspects.size() && k < found.size() + MOST_FAILURES; k++) {
            Variable variable = suspects.get(k).variable;
            Found levels = levels(variable.column(), rows.values.column(variable.column()));
            PlainModels recoded = best.with(
                    new Variable(variable.column(), levels.recoding.values().length + 1),
                    levels.recoding.positions(rows.values.column(variable.column())));
            if (best.task()
                    .rule
                    .clearlyBeats(recoded.best().losses(), best.best().losses())) {
                best = recoded;
                found.add(levels);
            }
        }
        return found;
    }

    /** With two values, a line is as free as levels. */
    private static boolean areWhole(double[] values) {
        return Arrays.stream(values).allMatch(value -> Double.isNaN(value) || value == Math.rint(value))
                && Arrays.stream(values)
                                .filter(Double::isFinite)
                                .distinct()
                                .limit(3)
                                .count()
                        > 2;
    }

    /** Returns each output's held-out errors, and 0 for a row that was not held out. */
    private static double[][] errors(PlainModels models) {
        Targets responses = models.task().responses;
        double[][] means = models.best().means();
        double[][] errors = new double[responses.outputs()][means.length];
        for (int c = 0; c < errors.length; c++) {
            int output = c;
            Arrays.setAll(errors[c], i -> means[i].length == 0 ? 0 : responses.label(i, output) - means[i][output]);
        }
        return errors;
    }

    /** Returns the sum of {@code e_i e_j} over all pairs of rows with the same number, over the root of the sum of their squares. */
    private static double evidence(double[] values, double[][] errors) {
        Map<Double, Integer> numbers = new HashMap<>();
        int[] levels = IntStream.range(0, errors[0].length)
                .map(i -> numbers.computeIfAbsent(values[i], any -> numbers.size()))
                .toArray();
        double products = 0;
        double squares = Double.MIN_NORMAL;
        for (double[] error : errors) {
            double[] sums = new double[numbers.size()];
            double[] sumsOfSquares = new double[numbers.size()];
            for (int i = 0; i < levels.length; i++) {
                products += error[i] * sums[levels[i]];
                squares += error[i] * error[i] * sumsOfSquares[levels[i]];
                sums[levels[i]] += error[i];
                sumsOfSquares[levels[i]] += error[i] * error[i];
            }
        }
        return products / Math.sqrt(squares);
    }

    /** Keeps the commonest numbers, as far as a category can have levels. */
    private static Found levels(int column, double[] values) {
        Map<Double, Integer> rows = new HashMap<>();
        Arrays.stream(values).filter(Double::isFinite).forEach(value -> rows.merge(value + 0.0, 1, Integer::sum));
        double[] kept = rows.entrySet().stream()
                .sorted(Map.Entry.<Double, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .limit(TypedColumn.MOST_LEVELS)
                .mapToDouble(Map.Entry::getKey)
                .sorted()
                .toArray();
        return new Found(new Recoding(column, kept), kept.length == rows.size());
    }
}
