package io.zonal.core.simd.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.core.Regressions;
import io.zonal.api.data.Samples;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegressionSumsTest {
    private static final int ROWS = 600;
    private static final int D = 5;

    private final Core core = TestCore.get();
    private final RandomGenerator random = new SplittableRandom(1);
    private final Matrix x = Matrix.of(ROWS, D, (i, j) -> random.nextGaussian());
    private final double[] y = Vectors.gaussian(ROWS, random);
    private final Samples samples =
            TestCore.samples(core, x.toArray(), y).withWeights((key, labels, radius) -> labels[0] > 0 ? 2 : 1);
    private final Matrix axes = Matrix.of(2, D, (a, j) -> random.nextGaussian() / 2);
    private final Bumps basis = new Bumps(
            Matrix.of(7, 2, (c, a) -> random.nextGaussian()),
            random.doubles(7, 1, 3).toArray());

    /** The basis and the label of each row, times the root of its share of the weight. */
    private Matrix design(Matrix at) {
        return Matrix.of(
                ROWS,
                basis.size() + 1,
                (i, f) -> Math.sqrt((y[i] > 0 ? 2 : 1) / samples.totalWeight())
                        * (f < basis.size() ? basis.at(at.times(x.row(i)))[f] : y[i]));
    }

    private static void assertClose(Matrix actual, Matrix expected, double tolerance) {
        for (int i = 0; i < expected.rows(); i++) {
            assertThat(actual.row(i)).containsExactly(expected.row(i), within(tolerance));
        }
    }

    @Test
    void productsEqualTheDenseOnes() {
        Matrix expected = design(axes).transpose().times(design(axes));
        assertClose(core.regressions().products(samples, axes, basis), expected, 1e-5);
        assertClose(core.regressions().gram(design(axes)), expected, 1e-12);
    }

    @Test
    void theLinearisationEqualsThatByFiniteDifferences() {
        Matrix combinations = Matrix.of(2, basis.size() + 1, (k, f) -> random.nextGaussian());
        Function<Matrix, double[]> residuals =
                at -> Arrays.stream(combinations.times(design(at).transpose()).toArray())
                        .flatMapToDouble(Arrays::stream)
                        .toArray();
        Matrix slopes = Matrix.ofRows(IntStream.range(0, 2 * D)
                .mapToObj(p -> {
                    double[] moved = residuals.apply(axes.plus(Matrix.of(2, D, (a, j) -> a * D + j == p ? 1e-7 : 0)));
                    Vectors.addScaled(moved, -1, residuals.apply(axes));
                    return Vectors.scaled(1e7, moved);
                })
                .toArray(double[][]::new));
        Regressions.Linearisation actual = core.regressions().linearise(samples, axes, basis, combinations);
        assertClose(actual.curvature(), slopes.times(slopes.transpose()), 1e-4);
        assertThat(actual.descent())
                .containsExactly(Vectors.scaled(-1, slopes.times(residuals.apply(axes))), within(1e-4));
    }

    @Test
    void localCovariancesGiveTheSlopeOfAPlaneAndOfTheSmoother() {
        Matrix rows = Matrix.of(ROWS, 2, (i, j) -> j == 0 ? x.get(i, 0) : Math.abs(x.get(i, 0)));
        Regressions.Neighbourhoods around = core.regressions().neighbourhoods(rows, rows.block(0, ROWS, 0, 1));
        int anchor = IntStream.range(0, ROWS)
                .filter(i -> x.get(i, 0) < -1)
                .findFirst()
                .orElseThrow();
        Matrix near = around.nearest(anchor, 30);
        assertThat(near.get(1, 0) / near.get(0, 0)).isCloseTo(-1, within(1e-9));

        double here = x.get(anchor, 0);
        double width = Math.sqrt(1.001)
                / 2
                * Arrays.stream(x.column(0))
                        .map(value -> Math.abs(value - here))
                        .sorted()
                        .toArray()[299];
        DoubleUnaryOperator smoother = at -> {
            double[] weights = Arrays.stream(x.column(0))
                    .map(value -> Math.exp(-Math.pow((value - at) / width, 2) / 2))
                    .toArray();
            return Vectors.dot(weights, rows.column(1)) / Arrays.stream(weights).sum();
        };
        assertThat(around.gaussian(anchor, 300).get(1, 0))
                .isCloseTo(
                        (smoother.applyAsDouble(here + 1e-5) - smoother.applyAsDouble(here - 1e-5)) / 2e-5,
                        within(1e-7));
    }

    @Test
    void threadsMayShareADesign() {
        Design design = core.regressions().design(Matrix.of(ROWS, 64, (i, j) -> random.nextGaussian()));
        double[][] vectors = Matrix.of(8, 64, (k, j) -> random.nextGaussian()).toArray();
        double[][] alone = design.times(vectors);

        assertThat(IntStream.range(0, 400).parallel().mapToObj(k -> design.times(vectors)))
                .allMatch(products -> Arrays.deepEquals(products, alone));
    }
}
