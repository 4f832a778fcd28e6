package io.zonal.core.simd.harmonic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Unfolding;
import io.zonal.api.core.Walkers;
import io.zonal.api.data.Block;
import io.zonal.core.simd.samples.Collecting;
import io.zonal.testkit.TestCore;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Contractions, walkers and the off-diagonal tensor against their definitions. */
class LocalMethodsTest {
    private final Core core = TestCore.get();

    @Property(tries = 20, seed = "1", shrinking = ShrinkingMode.OFF)
    void aContractionEqualsThatOfTheDenseTensor(
            @ForAll @IntRange(min = 2, max = 4) int d,
            @ForAll @IntRange(min = 1, max = 6) int degree,
            @ForAll long seed) {
        RandomRows rows = RandomRows.draw(5, d, 1, seed);
        double[] v = Vectors.unit(Vectors.gaussian(d, new SplittableRandom(seed + 1)));
        double[] expected = new double[d];
        for (int i = 0; i < 5; i++) {
            double[] tensor = DenseTensors.harmonic(rows.z(i), degree);
            while (tensor.length > d) {
                double[] whole = tensor;
                tensor = Matrix.of(whole.length / d, d, (p, j) -> whole[p * d + j])
                        .times(v);
            }
            Vectors.addScaled(expected, rows.factor(i, 0) / rows.totalWeight(), tensor);
        }
        assertThat(core.harmonics().contract(rows.samples(core), degree, v)).containsExactly(expected, within(5e-5));
    }

    @ParameterizedTest
    @CsvSource({"5, 1, 2", "6, 1, 3", "6, 2, 2", "6, 1, 4", "6, 2, 3"})
    void offDiagonalUnfoldingsEqualTheDenseOnes(int d, int a, int b) {
        RandomRows rows = RandomRows.draw(4, d, 1, 2);
        List<Matrix> terms = IntStream.range(0, 4)
                .mapToObj(i -> withoutRepeats(rows.z(i), a, b).times(rows.factor(i, 0) / rows.totalWeight()))
                .toList();
        Matrix mean = terms.stream().reduce(Matrix::plus).orElseThrow();
        Matrix square = mean.times(mean.transpose());
        assertOperator(rows, Unfolding.withDiagonal(a, b), square);
        if (a == b) {
            assertOperator(rows, Unfolding.balanced(a + b), mean);
        }
        if (a == 1) {
            assertOperator(
                    rows,
                    Unfolding.diagonalFree(a, b),
                    terms.stream()
                            .map(term -> term.times(term.transpose()).times(-1))
                            .reduce(square, Matrix::plus));
        }
    }

    private static Matrix withoutRepeats(double[] z, int a, int b) {
        int d = z.length;
        Matrix whole = DenseTensors.unfolded(z, a, b);
        return Matrix.of(
                whole.rows(),
                whole.columns(),
                (p, q) -> IntStream.range(0, a + b)
                                        .map(t -> (p * whole.columns() + q) / DenseTensors.power(d, t) % d)
                                        .distinct()
                                        .count()
                                == a + b
                        ? whole.get(p, q)
                        : 0);
    }

    private void assertOperator(RandomRows rows, Unfolding unfolding, Matrix dense) {
        Matrix packing = DenseTensors.packing(rows.x().columns(), unfolding.left());
        double[] v = Vectors.gaussian(packing.rows(), new SplittableRandom(3));
        double[] expected = packing.times(dense).times(packing.transpose()).times(v);
        assertThat(core.harmonics()
                        .unfold(rows.samples(core), unfolding.offDiagonal())
                        .apply(v))
                .containsExactly(expected, within(1e-4 * Vectors.norm(expected)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void walkersTakeProjectedGradientSteps(boolean squared) {
        int d = 7;
        int count = 35;
        double step = 0.003;
        double[] gains = {0.5, 2};
        RandomRows rows = RandomRows.draw(40, d, 2, 4);
        Matrix starts = Matrix.ofRows(IntStream.range(0, count)
                .mapToObj(RandomRows.draw(count, d, 1, 5)::z)
                .toArray(double[][]::new));
        double[] signs =
                IntStream.range(0, count).mapToDouble(k -> k % 3 == 0 ? -1 : 1).toArray();
        Block block = rows.samples(core).accumulate(Collecting.<Block>blocks()).get(0);
        Walkers walkers = core.harmonics().walkers(new Walkers.Objective(List.of(3, 1), squared), starts, signs);
        walkers.climb(block, 0, 30, step, gains);
        double[] scores = new double[count];
        walkers.score(block, 30, 31, scores, new double[count]);

        DoubleUnaryOperator cubic = DenseTensors.gegenbauer(d, 3);
        DoubleUnaryOperator linear = DenseTensors.gegenbauer(d, 1);
        for (int k = 0; k < count; k++) {
            double[] w = starts.row(k);
            for (int i = 0; i < 30; i++) {
                double high = signs[k] * gains[0] * rows.factor(i, 0);
                double low = signs[k] * gains[1] * rows.factor(i, 1);
                double penalty = squared ? rows.weights().get(i, 0) / 2 : 0;
                DoubleUnaryOperator objective = t -> (high - penalty * cubic.applyAsDouble(t)) * cubic.applyAsDouble(t)
                        + low * linear.applyAsDouble(t);
                double t = Vectors.dot(w, rows.z(i));
                double move = step * (objective.applyAsDouble(t + 1e-6) - objective.applyAsDouble(t - 1e-6)) / 2e-6;
                w = Vectors.scaled(1 - move * t, w);
                Vectors.addScaled(w, move, rows.z(i));
                w = Vectors.unit(w);
            }
            double t = Vectors.dot(w, rows.z(30));
            assertThat(walkers.position(k)).containsExactly(w, within(1e-4));
            assertThat(scores[k])
                    .isCloseTo(
                            signs[k]
                                    * (rows.factor(30, 0) * cubic.applyAsDouble(t)
                                            + rows.factor(30, 1) * linear.applyAsDouble(t)),
                            within(1e-3));
        }
    }
}
