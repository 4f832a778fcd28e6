package io.zonal.core.simd.algebra;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.EigenSearch;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.testkit.TestCore;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SolversTest {
    private final LinearAlgebra algebra = TestCore.get().algebra();

    @Property(tries = 25, seed = "1", shrinking = ShrinkingMode.OFF)
    void lanczosFindsBothEndsOfAPlantedSpectrum(
            @ForAll @IntRange(min = 6, max = 150) int n,
            @ForAll @IntRange(min = 0, max = 3) int largest,
            @ForAll @IntRange(min = 1, max = 3) int smallest,
            @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Matrix vectors = Subspace.random(n, n, random).basis();
        Matrix matrix = withSpectrum(vectors, k -> 10.0 - k);
        Eigenpairs pairs =
                algebra.extremes(SymmetricOperator.of(matrix), largest, smallest, 1e-9, Vectors.gaussian(n, random));
        assertThat(pairs.converged()).isTrue();
        for (int k = 0; k < largest + smallest; k++) {
            int expected = k < largest ? k : n - largest - smallest + k;
            assertThat(pairs.values()[k]).isCloseTo(10.0 - expected, within(1e-8));
            assertThat(Math.abs(Vectors.dot(pairs.vectors().row(k), vectors.row(expected))))
                    .isCloseTo(1, within(1e-9));
        }
    }

    @Test
    void lanczosFindsEachCopyOfARepeatedEigenvalue() {
        Matrix matrix = withSpectrum(Matrix.identity(30), k -> k < 2 ? 3 : 1);
        double[] start = Vectors.gaussian(30, new SplittableRandom(1));
        assertThat(algebra.extremes(SymmetricOperator.of(matrix), 3, 0, 1e-9, start)
                        .values())
                .containsExactly(new double[] {3, 3, 1}, within(1e-9));
    }

    @Test
    void aSearchGoesOnFromItsEarlierProducts() {
        int n = 500;
        AtomicInteger products = new AtomicInteger();
        SymmetricOperator spiked = diagonal(n, i -> i == 0 ? -5 : i == 1 ? 1.2 : Math.sin(i), products);
        double[] start = Vectors.gaussian(n, new SplittableRandom(1));
        algebra.extremes(spiked, 1, 1, 1e-6, start);
        int atOnce = products.getAndSet(0);

        EigenSearch search = algebra.search(spiked, 2, start);
        assertThat(search.dominant(1e-4).values()).containsExactly(new double[] {-5}, within(1e-6));
        assertThat(products).hasValueLessThan(atOnce / 2);
        assertThat(search.extremes(1, 1, 1e-6).values()).containsExactly(new double[] {1.2, -5}, within(1e-9));
        assertThat(products).hasValue(atOnce);
    }

    @Test
    void aSearchFindsTheEndThatAnEarlierRequestDropped() {
        Matrix matrix = withSpectrum(Matrix.identity(300), k -> k == 0 ? -2 : k == 1 ? 1.03 : Math.sin(k));
        EigenSearch search =
                algebra.search(SymmetricOperator.of(matrix), 2, Vectors.gaussian(300, new SplittableRandom(1)));
        assertThat(search.extremes(1, 0, 1e-9).values()).containsExactly(new double[] {1.03}, within(1e-9));
        assertThat(search.dominant(1e-6).values()).containsExactly(new double[] {-2}, within(1e-9));
    }

    @Test
    void lanczosAdmitsWhenItStopsShort() {
        int n = 3000;
        SymmetricOperator crowded = diagonal(n, i -> Math.cos(Math.PI * i / n), new AtomicInteger());
        assertThat(algebra.extremes(crowded, 1, 0, 1e-12, Vectors.gaussian(n, new SplittableRandom(1)))
                        .converged())
                .isFalse();
    }

    @Test
    void denseEigenvaluesDescendBySign() {
        Matrix vectors = Subspace.random(3, 3, new SplittableRandom(1)).basis();
        Eigenpairs pairs = algebra.eigen(withSpectrum(vectors, k -> new double[] {1, -5, 2}[k]));
        assertThat(pairs.values()).containsExactly(new double[] {2, 1, -5}, within(1e-12));
        assertThat(Math.abs(Vectors.dot(pairs.vectors().row(0), vectors.row(2))))
                .isCloseTo(1, within(1e-12));
    }

    @Test
    void solvesSquareTallAndSingularSystems() {
        assertThat(algebra.solve(Matrix.ofRows(new double[][] {{2, 1}, {1, 3}}), new double[] {3, 5}))
                .containsExactly(new double[] {0.8, 1.4}, within(1e-12));
        assertThat(algebra.solve(Matrix.ofRows(new double[][] {{1}, {1}, {1}}), new double[] {1, 2, 6}))
                .containsExactly(new double[] {3}, within(1e-12));
        assertThat(algebra.solve(Matrix.ofRows(new double[][] {{1, 1}, {1, 1}}), new double[] {2, 2}))
                .containsExactly(new double[] {1, 1}, within(1e-12));
    }

    @Test
    void overlapIsTheCosineOfTheWidestAngle() {
        Subspace floor = Subspace.spanning(new double[][] {{1, 0, 0}, {0, 1, 0}});
        Subspace tilted = Subspace.spanning(new double[][] {{1, 0, 0}, {0, 3, 4}});
        assertThat(algebra.overlap(floor, tilted)).isCloseTo(0.6, within(1e-12));
        assertThat(algebra.overlap(Subspace.spanning(new double[] {1, 1, 0}), floor))
                .isCloseTo(1, within(1e-12));
    }

    /** Returns a diagonal operator that counts its products. */
    private static SymmetricOperator diagonal(int n, IntToDoubleFunction entry, AtomicInteger products) {
        return new SymmetricOperator() {
            @Override
            public int size() {
                return n;
            }

            @Override
            public double[] apply(double[] vector) {
                products.incrementAndGet();
                return IntStream.range(0, n)
                        .mapToDouble(i -> entry.applyAsDouble(i) * vector[i])
                        .toArray();
            }
        };
    }

    private static Matrix withSpectrum(Matrix vectors, IntToDoubleFunction value) {
        int n = vectors.rows();
        return vectors.transpose().times(Matrix.of(n, n, (k, j) -> value.applyAsDouble(k) * vectors.get(k, j)));
    }
}
