package io.zonal.estimators.spectral.shrinkage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.testkit.TestCore;
import java.util.stream.IntStream;

/** A table of columns that share a wave and differ in scale. It is a formula, so that other software can fit it too. */
final class CorrelatedColumns {
    private CorrelatedColumns() {}

    static void assertFinds(Estimator estimator, int rows, double... direction) {
        double[][] x = Matrix.of(
                        rows, direction.length, (i, j) -> (1 + j) * (Math.sin(i * (j + 1.0) + j) + Math.cos(0.3 * i)))
                .toArray();
        double[] y = IntStream.range(0, rows)
                .mapToDouble(i -> x[i][0] - x[i][1] / 2 + x[i][3] / 8 + Math.sin(7.0 * i) / 2)
                .toArray();
        assertThat(estimator
                        .estimate(Problem.of(TestCore.samples(TestCore.get(), x, y)))
                        .subspace()
                        .direction(0))
                .containsExactly(direction, within(1e-4));
    }
}
