package io.zonal.benchmarks;

import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Zonal;
import io.zonal.tables.Columns;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Counts how often {@code auto} reports a direction in rows that are not independent, with the right flag and without any. */
public final class DependentRows {

    private static final int DIMENSION = 8;

    /** Series of the predictors, and last of the target, with each row's group or time. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Drawn(double[][] series, double[] tag, boolean isTime) {}

    private DependentRows() {}

    /** Takes the first seed, the number of runs, and designs such as {@code ar:0.95}. */
    public static void main(String[] arguments) {
        int first = Integer.parseInt(arguments[0]);
        int runs = Integer.parseInt(arguments[1]);
        try (Zonal zonal = Zonal.builder().threads(1).build()) {
            for (String design : Arrays.asList(arguments).subList(2, arguments.length)) {
                Function<Boolean, Long> found = hasFlag -> IntStream.range(first, first + runs)
                        .parallel()
                        .filter(seed -> finds(zonal, draw(design, Seeds.generator(seed, design)), hasFlag, seed))
                        .count();
                System.out.println(design + "\t" + found.apply(true) + " with the flag, " + found.apply(false)
                        + " without, of " + runs);
            }
        }
    }

    private static boolean finds(Zonal zonal, Drawn rows, boolean hasFlag, int seed) {
        Columns.Builder columns = Columns.builder();
        IntStream.rangeClosed(0, DIMENSION)
                .forEach(j -> columns.numbers(j < DIMENSION ? "x" + j : "y", rows.series[j]));
        Roles roles = Roles.defaults();
        if (hasFlag) {
            columns.numbers("tag", rows.tag);
            roles = rows.isTime ? roles.withTime("tag") : roles.withGroup("tag");
        }
        FitOptions options =
                FitOptions.defaults().withSeed(seed).withModel(false).withSpectrum(0);
        return zonal.fit(TrainingData.of(columns.build(), roles), options).rank() > 0;
    }

    private static Drawn draw(String design, RandomGenerator random) {
        String[] words = design.split(":", -1);
        double value = words.length > 1 ? Double.parseDouble(words[1]) : 0;
        return switch (words[0]) {
            case "subjects" -> repeated(random, 40, () -> 5, value, false);
            case "shuffled" -> repeated(random, 40, () -> 5, value, true);
            case "copies" -> repeated(random, 60, () -> 1 + random.nextInt(9), 0, true);
            case "ar" -> series(random, 400, value);
            case "walks" -> series(random, 400, 1);
            case "slope" -> withEffect(series(random, 500, 0.9), (a, b) -> value * (a + b) / Math.sqrt(2));
            case "square" -> withEffect(series(random, 500, 0.9), (a, b) -> value * (a + b) * (a + b) / Math.sqrt(8));
            default -> throw new IllegalArgumentException("there is no design " + design);
        };
    }

    /** Each subject has standard normal values, and each of its rows adds noise to all of them. */
    private static Drawn repeated(
            RandomGenerator random, int subjects, IntSupplier times, double noise, boolean shuffled) {
        List<Integer> owners = new ArrayList<>();
        IntStream.range(0, subjects).forEach(subject -> owners.addAll(Collections.nCopies(times.getAsInt(), subject)));
        if (shuffled) {
            Collections.shuffle(owners, new Random(random.nextLong()));
        }
        double[][] series = Stream.generate(() -> Vectors.gaussian(subjects, random))
                .limit(DIMENSION + 1)
                .map(own -> owners.stream()
                        .mapToDouble(subject -> own[subject] + noise * random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
        return new Drawn(series, owners.stream().mapToDouble(subject -> subject).toArray(), false);
    }

    /** Independent autoregressions of variance 1, or random walks. */
    private static Drawn series(RandomGenerator random, int rows, double phi) {
        double step = phi < 1 ? Math.sqrt(1 - phi * phi) : 1;
        double[][] series = Stream.generate(() -> DoubleStream.iterate(
                                random.nextGaussian(), last -> phi * last + step * random.nextGaussian())
                        .limit(rows)
                        .toArray())
                .limit(DIMENSION + 1)
                .toArray(double[][]::new);
        return new Drawn(series, IntStream.range(0, rows).asDoubleStream().toArray(), true);
    }

    /** Adds a function of the first two predictors to the target, whose own series becomes the noise. */
    private static Drawn withEffect(Drawn rows, DoubleBinaryOperator effect) {
        double[] y = rows.series[DIMENSION];
        Arrays.setAll(y, i -> y[i] + effect.applyAsDouble(rows.series[0][i], rows.series[1][i]));
        return rows;
    }
}
