package io.zonal.diagnostics;

import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Ellipticity;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Warns of data that can mislead any estimator. */
public record InputChecks(Problem problem, Core core) {
    private static final int INSPECTED_ROWS = 100_000;
    private static final int FEWEST_ROWS = 50;

    /** Drawing a cell takes about eight bytes, and a mere check may have a tenth of the heap. */
    private static final int HEAP_BYTES_PER_CELL = 80;

    /** Warns of predictors that are far from elliptical. */
    public void checkShape() {
        if (Ellipticity.isFar(problem, core)) {
            problem.warn(
                    "the predictors are far from elliptical, which biases the harmonic and classical estimators unless they are refined, and blurs the spectrum");
        }
    }

    /** Warns if a thousandth of the rows, or three, hold most of the variance of an index or of a numeric target. */
    public void checkLeverage(Matrix directions) {
        if (problem.samples().rows() < FEWEST_ROWS || directions.rows() == 0) {
            return;
        }
        long affordable = Runtime.getRuntime().maxMemory()
                / HEAP_BYTES_PER_CELL
                / (problem.samples().dimension() + 1);
        Subsample rows = problem.samples()
                .subsample((int) Math.max(FEWEST_ROWS, Math.min(INSPECTED_ROWS, affordable)), problem.seed());
        Matrix indices = rows.indices(directions);
        IntStream.range(0, indices.columns()).forEach(a -> checkSpread(indices.column(a), "index " + (a + 1)));
        if (problem.classes() == 0) {
            checkSpread(rows.labels().column(0), "the target");
        }
    }

    private void checkSpread(double[] values, String name) {
        double mean = Stats.meanOf(values);
        double[] squares = Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .sorted()
                .toArray();
        int few = Math.max(3, squares.length / 1000);
        double share = Arrays.stream(squares).skip(squares.length - few).sum()
                / Arrays.stream(squares).sum();
        if (share > 0.5) {
            problem.warn(String.format(
                    Locale.ROOT,
                    "a few rows may drive the answer: %d of %d hold %.0f%% of the variance of %s",
                    few,
                    squares.length,
                    100 * share,
                    name));
        }
    }
}
