package io.zonal.runner;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.spi.Effort;
import io.zonal.tables.Columns;
import io.zonal.tables.TrainingData;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Tables of the standard normal columns a, b and c, and their fits. */
final class MadeUp {
    private MadeUp() {}

    static double[][] rows(int count, long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        return Stream.generate(() -> Vectors.gaussian(3, random)).limit(count).toArray(double[][]::new);
    }

    static Columns.Builder columns(double[]... rows) {
        Matrix all = Matrix.ofRows(rows);
        return Columns.builder()
                .numbers("a", all.column(0))
                .numbers("b", all.column(1))
                .numbers("c", all.column(2));
    }

    /** Adds noise of 0.1 to a law. */
    static Fit fit(double[][] rows, ToDoubleFunction<double[]> law, FitOptions options) {
        RandomGenerator random = new SplittableRandom(7);
        return fit(
                columns(rows)
                        .numbers(
                                "y",
                                Arrays.stream(rows)
                                        .mapToDouble(row -> law.applyAsDouble(row) + 0.1 * random.nextGaussian())
                                        .toArray()),
                options);
    }

    static Fit fit(Columns.Builder table, FitOptions options) {
        try (Zonal zonal = Zonal.create()) {
            return zonal.fit(TrainingData.of(table.build(), "y"), options.withEffort(Effort.QUICK));
        }
    }
}
