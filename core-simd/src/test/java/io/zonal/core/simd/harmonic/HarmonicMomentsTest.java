package io.zonal.core.simd.harmonic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Harmonics;
import io.zonal.api.core.Route;
import io.zonal.api.core.Shape;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.api.core.TensorOperator;
import io.zonal.api.core.Unfolding;
import io.zonal.api.data.Samples;
import io.zonal.core.simd.lanes.Backend;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Counting;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HarmonicMomentsTest {
    /** Rows and products are floats, with 6e-8 per operation; the largest cancellation here is about 100-fold. */
    private static final double FLOAT = 5e-5;

    private final Core core = TestCore.get();
    private final Harmonics harmonics = core.harmonics();

    @Property(tries = 6, seed = "1", shrinking = ShrinkingMode.OFF)
    void everyRouteEqualsTheDenseDefinition(@ForAll @IntRange(min = 2, max = 4) int d, @ForAll long seed) {
        for (int degree = 1; degree <= 6; degree++) {
            assertDense(d, degree, seed);
        }
    }

    @ParameterizedTest
    @CsvSource({"2, 6", "3, 6", "4, 6", "7, 4", "13, 3", "20, 2", "2, 9", "3, 7"})
    void equalsTheDenseDefinitionAcrossStrips(int d, int degree) {
        assertDense(d, degree, 7);
    }

    private void assertDense(int d, int degree, long seed) {
        for (Unfolding unfolding : unfoldings(degree)) {
            RandomRows rows = RandomRows.draw(5, d, unfolding.form() == Unfolding.Form.BALANCED ? 1 : 2, seed);
            Matrix expected = dense(rows, unfolding);
            // Removing the diagonal may leave next to nothing, but the rounding is that of the whole sum.
            Matrix whole = unfolding.form() == Unfolding.Form.DIAGONAL_FREE
                    ? dense(rows, Unfolding.withDiagonal(unfolding.left(), unfolding.right()))
                    : expected;
            for (Route route : routes(unfolding)) {
                assertClose(
                        entries(harmonics.unfold(rows.samples(core), unfolding.via(route))),
                        expected,
                        FLOAT * Math.max(1, largest(whole) / largest(expected)),
                        unfolding + " by " + route + " at d = " + d);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"9, 4, 1300", "33, 3, 700", "5, 8, 600", "3, 12, 1100", "6, 11, 70", "70, 2, 513"})
    void routesAgreeOverSeveralBlocksAndAtHighDegrees(int d, int degree, int count) {
        for (Unfolding unfolding : unfoldings(degree)) {
            Samples samples = RandomRows.draw(count, d, unfolding.form() == Unfolding.Form.BALANCED ? 1 : 3, 5)
                    .samples(core);
            double[] v = Vectors.gaussian((int) Counting.monomials(d, unfolding.left()), new SplittableRandom(1));
            Matrix packed = Matrix.ofRows(
                    harmonics.unfold(samples, unfolding.via(Route.PACKED)).apply(v));
            for (Route route : routes(unfolding).subList(1, routes(unfolding).size())) {
                // The traces that are removed from a float moment outweigh the rest by about 2^degree.
                assertClose(
                        Matrix.ofRows(
                                harmonics.unfold(samples, unfolding.via(route)).apply(v)),
                        packed,
                        FLOAT * Math.max(1, Math.pow(2, degree - 6.0)),
                        unfolding + " by " + route);
            }
        }
    }

    @Property(tries = 20, seed = "2", shrinking = ShrinkingMode.OFF)
    void bothRoutesToTheEnergyEqualTheSumOverPairs(
            @ForAll @IntRange(min = 2, max = 9) int d,
            @ForAll @IntRange(min = 1, max = 6) int degree,
            @ForAll @IntRange(min = 1, max = 8) int labels,
            @ForAll boolean twoBlocks) {
        int count = twoBlocks ? 530 : 23;
        RandomRows rows = RandomRows.draw(count, d, labels, 3);
        Matrix z = Matrix.ofRows(IntStream.range(0, count).mapToObj(rows::z).toArray(double[][]::new));
        Matrix cosines = z.times(z.transpose());
        DoubleUnaryOperator gegenbauer = DenseTensors.gegenbauer(d, degree);
        Matrix q = Matrix.of(count, count, (i, j) -> i == j ? 0 : gegenbauer.applyAsDouble(cosines.get(i, j)));
        Matrix factors = Matrix.of(count, labels, rows::factor);
        double m = rows.totalWeight();
        double root = Math.sqrt(DenseTensors.harmonics(d, degree));
        Matrix expected = factors.transpose().times(q).times(factors).times(root / (m * (m - 1)));
        for (Route route : List.of(Route.PACKED, Route.PAIRS)) {
            Energies energies = new Energies(rows.samples(core), degree, Backend.best(), core.storage());
            Matrix actual = energies.by(route, true);
            assertThat(energies.by(route, false).row(0))
                    .containsExactly(
                            IntStream.range(0, labels)
                                    .mapToDouble(k -> expected.get(k, k))
                                    .toArray(),
                            within(FLOAT * root * root / m));
            // The packed route subtracts the diagonal, n(d,l) / m, from a float sum.
            assertThat(largest(actual.plus(expected.times(-1))))
                    .as("by " + route)
                    .isLessThan(FLOAT * root * root / m);
        }
    }

    @Property(tries = 15, seed = "3", shrinking = ShrinkingMode.OFF)
    void theMomentIsTraceless(@ForAll @IntRange(min = 2, max = 9) int d, @ForAll long seed) {
        Samples samples = RandomRows.draw(40, d, 1, seed).samples(core);
        assertThat(entries(harmonics.unfold(samples, Unfolding.balanced(2))).trace())
                .isCloseTo(0, within(1e-6));
        double[] identity = DenseTensors.packing(d, 2).times(flatten(Matrix.identity(d)));
        for (Route route : routes(Unfolding.balanced(4))) {
            Matrix operator =
                    entries(harmonics.unfold(samples, Unfolding.balanced(4).via(route)));
            assertThat(Vectors.norm(operator.times(identity))).isLessThan(1e-6 * largest(operator));
            assertThat(Vectors.norm(operator.transpose().times(identity))).isLessThan(1e-6 * largest(operator));
            assertThat(operator.trace()).isCloseTo(0, within(FLOAT * largest(operator)));
        }
    }

    @Property(tries = 15, seed = "4", shrinking = ShrinkingMode.OFF)
    void rotatingTheRowsRotatesTheOperator(
            @ForAll @IntRange(min = 2, max = 10) int d,
            @ForAll @IntRange(min = 2, max = 6) int degree,
            @ForAll long seed) {
        RandomRows rows = RandomRows.draw(60, d, 1, seed);
        Matrix rotation = Subspace.random(d, d, new SplittableRandom(seed + 1)).basis();
        Samples rotated = rows.withInputs(rows.x().times(rotation.transpose())).samples(core);
        Unfolding unfolding = Unfolding.diagonalFree(1, degree - 1);
        for (Route route : Route.values()) {
            Matrix before = entries(harmonics.unfold(rows.samples(core), unfolding.via(route)));
            assertClose(
                    entries(harmonics.unfold(rotated, unfolding.via(route))),
                    rotation.times(before).times(rotation.transpose()),
                    10 * FLOAT,
                    route.toString());
        }
    }

    @Property(tries = 6, seed = "5", shrinking = ShrinkingMode.OFF)
    void anyNumberOfThreadsGivesTheSameBits(@ForAll @IntRange(min = 2, max = 7) int threads, @ForAll long seed) {
        RandomRows rows = RandomRows.draw(2700, 5, 2, seed);
        Core parallel = TestCore.withThreads(threads);
        for (Route route : Route.values()) {
            Unfolding unfolding = Unfolding.diagonalFree(1, 3).via(route);
            assertThat(entries(parallel.harmonics().unfold(rows.samples(parallel), unfolding)))
                    .isEqualTo(entries(harmonics.unfold(rows.samples(core), unfolding)));
        }
        assertThat(parallel.harmonics().energy(rows.samples(parallel), 3))
                .isEqualTo(harmonics.energy(rows.samples(core), 3));
    }

    @Test
    void aRowAtTheOriginAddsNothing() {
        RandomRows rows = RandomRows.draw(6, 3, 1, 1);
        RandomRows atOrigin =
                rows.withInputs(Matrix.of(6, 3, (i, j) -> i == 0 ? 0 : rows.x().get(i, j)));
        RandomRows silenced = new RandomRows(
                rows.x(), Matrix.of(6, 1, (i, j) -> i == 0 ? 0 : rows.labels().get(i, j)), rows.weights());
        for (Route route : Route.values()) {
            Unfolding unfolding = Unfolding.diagonalFree(1, 3).via(route);
            assertClose(
                    entries(harmonics.unfold(atOrigin.samples(core), unfolding)),
                    dense(silenced, unfolding),
                    FLOAT,
                    route.toString());
        }
    }

    @Test
    void foldingContractsAllIndicesButOne() {
        int d = 4;
        TensorOperator operator = harmonics.unfold(RandomRows.draw(5, d, 1, 1).samples(core), Unfolding.balanced(6));
        double[] packed = Vectors.gaussian(operator.size(), new SplittableRandom(2));
        double[] full = DenseTensors.packing(d, 3).transpose().times(packed);
        Matrix wide = Matrix.of(d, d * d, (i, j) -> full[i * d * d + j]);
        assertClose(
                entries(operator.fold(Matrix.ofRows(packed), new double[] {3})),
                wide.times(wide.transpose()).times(3),
                1e-12,
                "fold");
    }

    @Property(tries = 24, seed = "6", shrinking = ShrinkingMode.OFF)
    void scoresAreSelfNormalisedSums(
            @ForAll @IntRange(min = 2, max = 40) int d, @ForAll @IntRange(min = 1, max = 12) int degree) {
        RandomRows rows = RandomRows.draw(77, d, 1, 4);
        Subspace line = Subspace.random(1, d, new SplittableRandom(5));
        DoubleUnaryOperator q = DenseTensors.gegenbauer(d, degree);
        double[] terms = new double[77];
        Arrays.setAll(terms, i -> rows.factor(i, 0) * q.applyAsDouble(Vectors.dot(rows.z(i), line.direction(0))));
        assertThat(harmonics.scores(rows.samples(core), degree, line.basis())[0])
                .isCloseTo(Arrays.stream(terms).sum() / Vectors.norm(terms), within(1e-4));
    }

    @ParameterizedTest
    @CsvSource({"8, 100000, 2, 2, PACKED", "150, 120000, 2, 2, MATRIX_FREE", "40, 1500, 1, 8, PAIRS"})
    void choosesTheRouteByCost(int d, long rows, int left, int right, Route expected) {
        Unfolding unfolding = left == right ? Unfolding.balanced(2 * left) : Unfolding.diagonalFree(left, right);
        assertThat(harmonics.cost(new Shape(rows, d, 1), unfolding).route()).isEqualTo(expected);
    }

    @Test
    void refusesWhatCannotFitAndSaysHowMuchItNeeds() {
        Samples samples = RandomRows.draw(20, 200, 1, 1).samples(core);
        assertThatThrownBy(() -> harmonics.unfold(samples, Unfolding.balanced(8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageMatching(
                        "the balanced 4 x 4 unfolding of 20 rows in dimension 200 needs about [\\d.]+ TB .*");
    }

    private static List<Unfolding> unfoldings(int degree) {
        List<Unfolding> all = new ArrayList<>();
        for (int a = 1; a <= Math.max(1, degree / 2); a++) {
            all.add(Unfolding.withDiagonal(a, degree - a));
            all.add(Unfolding.diagonalFree(a, degree - a));
        }
        if (degree % 2 == 0) {
            all.add(Unfolding.balanced(degree));
        }
        return all;
    }

    private static List<Route> routes(Unfolding unfolding) {
        return Arrays.stream(Route.values()).filter(unfolding::allows).toList();
    }

    private static Matrix dense(RandomRows rows, Unfolding unfolding) {
        int count = rows.x().rows();
        List<Matrix> tensors = IntStream.range(0, count)
                .mapToObj(i -> DenseTensors.unfolded(rows.z(i), unfolding.left(), unfolding.right())
                        .times(1 / rows.totalWeight()))
                .toList();
        List<Matrix> terms = new ArrayList<>();
        for (int k = 0; k < rows.labels().columns(); k++) {
            for (int i = 0; i < count; i++) {
                Matrix first = tensors.get(i).times(rows.factor(i, k));
                if (unfolding.form() == Unfolding.Form.BALANCED) {
                    terms.add(first);
                    continue;
                }
                for (int j = 0; j < count; j++) {
                    if (i != j || unfolding.form() == Unfolding.Form.WITH_DIAGONAL) {
                        terms.add(first.times(tensors.get(j).transpose()).times(rows.factor(j, k)));
                    }
                }
            }
        }
        Matrix packing = DenseTensors.packing(rows.x().columns(), unfolding.left());
        return packing.times(terms.stream().reduce(Matrix::plus).orElseThrow()).times(packing.transpose());
    }

    private static Matrix entries(SymmetricOperator operator) {
        return Matrix.ofRows(Arrays.stream(Matrix.identity(operator.size()).toArray())
                .map(operator::apply)
                .toArray(double[][]::new));
    }

    private static double[] flatten(Matrix matrix) {
        return Arrays.stream(matrix.toArray()).flatMapToDouble(Arrays::stream).toArray();
    }

    private static double largest(Matrix matrix) {
        return Arrays.stream(flatten(matrix)).map(Math::abs).max().orElseThrow();
    }

    private static void assertClose(Matrix actual, Matrix expected, double tolerance, String what) {
        assertThat(largest(actual.plus(expected.times(-1))) / largest(expected))
                .as(what)
                .isLessThan(tolerance);
    }
}
