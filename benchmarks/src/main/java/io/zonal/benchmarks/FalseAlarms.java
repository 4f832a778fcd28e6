package io.zonal.benchmarks;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Table;
import io.zonal.runner.FitOptions;
import io.zonal.runner.Zonal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Counts how often {@code auto} reports a direction when the target is shuffled. */
public final class FalseAlarms {
    private static final int RUNS = 200;
    private static final int ROWS = 500;
    private static final int DIMENSION = 10;

    private FalseAlarms() {}

    /** Takes the first seed, then specs of input laws and numeric CSV files with a header and the target last. */
    public static void main(String[] arguments) throws IOException {
        int first = Integer.parseInt(arguments[0]);
        try (Zonal zonal = Zonal.builder().threads(1).build()) {
            for (String source : Arrays.asList(arguments).subList(1, arguments.length)) {
                IntFunction<Matrix> tables =
                        source.endsWith(".csv") ? always(Path.of(source)) : seed -> draw(zonal, source, seed);
                long alarms = IntStream.range(first, first + RUNS)
                        .parallel()
                        .filter(seed -> alarms(zonal, tables.apply(seed), seed))
                        .count();
                System.out.println(source + "\t" + alarms + " of " + RUNS);
            }
        }
    }

    private static boolean alarms(Zonal zonal, Matrix table, int seed) {
        int d = table.columns() - 1;
        List<Double> labels =
                new ArrayList<>(Arrays.stream(table.column(d)).boxed().toList());
        Collections.shuffle(labels, new Random(Seeds.derive(seed, "shuffle")));
        Table shuffled = Table.of(
                table.block(0, table.rows(), 0, d).toArray(),
                labels.stream().mapToDouble(y -> y).toArray());
        return zonal.fit(
                                shuffled,
                                FitOptions.defaults()
                                        .withSeed(seed)
                                        .withModel(false)
                                        .withSpectrum(0))
                        .rank()
                > 0;
    }

    private static IntFunction<Matrix> always(Path file) throws IOException {
        Matrix table = Matrix.ofRows(Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> Arrays.stream(line.split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toArray(double[][]::new));
        return seed -> table;
    }

    private static Matrix draw(Zonal zonal, String inputs, int seed) {
        RawBlock block = zonal.simulate("phase-retrieval:noise=0.5", inputs, DIMENSION, ROWS, seed)
                .blocksInOrder()
                .next();
        return Matrix.of(ROWS, DIMENSION + 1, (i, j) -> (j < DIMENSION ? block.column(j) : block.labels())[i]);
    }
}
