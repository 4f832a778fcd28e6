package io.zonal.core.simd.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Factorisation;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class CholeskyFactorTest {
    private final LinearAlgebra algebra = TestCore.get().algebra();

    /** Builds the matrix and its inverse from the same eigenvectors. */
    @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
    void agreesWithAPlantedSpectrum(@ForAll @IntRange(min = 2, max = 150) int n, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Matrix vectors = Subspace.random(n, n, random).basis();
        double[] values = random.doubles(n, 0.1, 10).toArray();
        Matrix matrix = vectors.transpose().times(Matrix.of(n, n, (k, j) -> values[k] * vectors.get(k, j)));
        Matrix inverse = vectors.transpose().times(Matrix.of(n, n, (k, j) -> vectors.get(k, j) / values[k]));
        double[] side = Vectors.gaussian(n, random);

        Factorisation factor = algebra.factor(matrix).orElseThrow();

        assertThat(factor.solve(side)).containsExactly(inverse.times(side), within(1e-9));
        assertThat(factor.logDeterminant())
                .isCloseTo(Arrays.stream(values).map(Math::log).sum(), within(1e-9));
        assertThat(factor.inverseDiagonal())
                .containsExactly(
                        IntStream.range(0, n)
                                .mapToDouble(i -> inverse.get(i, i))
                                .toArray(),
                        within(1e-9));
    }

    @Test
    void aMatrixThatIsNotPositiveDefiniteHasNoFactor() {
        assertThat(algebra.factor(Matrix.ofRows(new double[] {1, 2}, new double[] {2, 1})))
                .isEmpty();
        assertThat(algebra.factor(Matrix.ofRows(new double[] {Double.NaN}))).isEmpty();
    }
}
