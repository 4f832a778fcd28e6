package io.zonal.core.simd.lanes;

import static io.zonal.core.simd.lanes.Layout.TILE;
import static io.zonal.core.simd.lanes.Layout.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The backend in use against the scalar twins, and those against sums in double precision. */
class TwinsTest {
    private final List<Primitives> twins =
            List.of(Backend.best().newPrimitives(), Backend.scalar("test").newPrimitives());

    @Test
    void theExpectedBackendRuns() {
        assertThat(Backend.best().description()).startsWith(System.getProperty("zonal.test.backend", "vector"));
    }

    @Property(tries = 120, seed = "1")
    void tilesEqualTheirSums(
            @ForAll @IntRange(min = 0, max = 512) int count,
            @ForAll @IntRange(min = 1, max = 27) int columns,
            @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        int rows = Layout.padded(count);
        float[] panel = panel(count, columns, random);
        float[] factors = wide(at(Layout.ROWS, 0), random);
        float[] coefficients = wide(3 + TILE * columns, random);
        int first = Math.max(0, columns - TILE);
        for (Primitives loops : twins) {
            float[] strip = Layout.strip();
            Arrays.fill(strip, Float.NaN);
            loops.combine(panel, columns, coefficients, 3, strip, rows);
            forEach(
                    rows,
                    TILE,
                    (r, c) -> assertSum(
                            strip[loops.stripIndex(r, c)],
                            columns,
                            j -> (double) panel[at(r, j)] * coefficients[3 + j * TILE + c]));

            loops.scale(factors, panel, first, strip, rows);
            forEach(
                    rows,
                    TILE,
                    (r, c) -> assertSum(
                            strip[loops.stripIndex(r, c)],
                            1,
                            j -> (double) factors[at(r, 0)] * panel[at(r, first + c)]));

            float[] sums = new float[TILE * columns];
            loops.dots(strip, panel, columns, sums, rows);
            forEach(
                    columns,
                    TILE,
                    (j, c) -> assertSum(
                            sums[j * TILE + c], rows, r -> (double) strip[loops.stripIndex(r, c)] * panel[at(r, j)]));

            float[] out = factors.clone();
            loops.addRowSums(strip, out, rows);
            forEach(
                    rows,
                    1,
                    (r, unused) -> assertSum(
                            out[at(r, 0)],
                            TILE + 1,
                            c -> c == TILE ? factors[at(r, 0)] : strip[loops.stripIndex(r, c)]));

            float[] form = factors.clone();
            loops.addForm(panel, columns, coefficients, 3, form, rows);
            forEach(
                    rows,
                    1,
                    (r, unused) -> assertSum(
                            form[at(r, 0)],
                            TILE * columns + 1,
                            k -> k == TILE * columns
                                    ? factors[at(r, 0)]
                                    : (double) panel[at(r, k / TILE)]
                                            * coefficients[3 + k]
                                            * panel[at(r, first + k % TILE)]));
        }
    }

    @Property(tries = 120, seed = "2")
    void columnLoopsEqualTheirSums(@ForAll @IntRange(min = 0, max = 512) int count, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        int rows = Layout.padded(count);
        float[] panel = panel(count, 3, random);
        float[] factors = wide(at(Layout.ROWS, 0), random);
        IntToDoubleFunction product = r -> (double) factors[at(r, 0)] * panel[at(r, 2)];
        for (Primitives loops : twins) {
            assertSum(loops.dot(factors, panel, 2, rows), rows, product);
            float[] out = Layout.column(Layout.ROWS);
            loops.multiply(factors, panel, 2, out, rows);
            loops.addProduct(factors, panel, 2, out, rows);
            loops.addScaled(-3, panel, 1, out, rows);
            forEach(
                    rows,
                    1,
                    (r, unused) -> assertSum(
                            out[at(r, 0)], 3, k -> k < 2 ? product.applyAsDouble(r) : -3.0 * panel[at(r, 1)]));
        }
    }

    @Property(tries = 40, seed = "3")
    void aSeriesOfChebyshevPolynomialsIsASumOfCosines(
            @ForAll @IntRange(min = 0, max = 12) int degree, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        float[] t = Layout.column(96);
        forEach(96, 1, (r, unused) -> t[at(r, 0)] = r < 2 ? 2 * r - 1 : random.nextFloat(-1, 1));
        // Monic Chebyshev polynomials are cos(k acos t) / 2^(k-1).
        float[] coefficients = new float[degree + 1];
        float[] recurrence = new float[degree + 1];
        for (int k = 0; k <= degree; k++) {
            coefficients[k] = k == 0 ? 1 : 1 << (k - 1);
            recurrence[k] = k == 0 ? -0.5f : -0.25f;
        }
        for (Primitives loops : twins) {
            float[] out = Layout.column(96);
            loops.series(t, coefficients, recurrence, out, 96);
            forEach(
                    96,
                    1,
                    (r, unused) -> assertThat((double) out[at(r, 0)])
                            .isCloseTo(
                                    IntStream.rangeClosed(0, degree)
                                            .mapToDouble(k -> Math.cos(k * Math.acos(t[at(r, 0)])))
                                            .sum(),
                                    within(2e-5)));
        }
    }

    @Property(tries = 40, seed = "4")
    void aTurnEqualsItsSums(@ForAll @IntRange(min = 1, max = 40) int d, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        int team = Layout.TEAM;
        float[] panel = panel(9, d, random);
        float[] before = wide(at(d * team, 0), random);
        float[] keep = wide(at(team, 0), random);
        float[] push = wide(at(team, 0), random);
        for (Primitives loops : twins) {
            float[] after = before.clone();
            float[] cosines = wide(at(team, 0), random);
            loops.turn(after, keep, push, panel, 3, 7, cosines);
            forEach(
                    d,
                    team,
                    (j, k) -> assertSum(
                            after[at(j * team + k, 0)],
                            2,
                            term -> term == 0
                                    ? (double) keep[at(k, 0)] * before[at(j * team + k, 0)]
                                    : (double) push[at(k, 0)] * panel[at(3, j)]));
            forEach(
                    team,
                    1,
                    (k, unused) -> assertSum(
                            cosines[at(k, 0)], d, j -> (double) after[at(j * team + k, 0)] * panel[at(7, j)]));
        }
    }

    @Property(tries = 40, seed = "5")
    void aGramOfIntegersIsExact(@ForAll @IntRange(min = 1, max = 40) int width, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        int stride = Layout.doubleStride(width);
        double[] rows = random.ints(9L * stride, -9, 10).asDoubleStream().toArray();
        double[] weights = random.ints(6, -3, 4).asDoubleStream().toArray();
        int[] starts = random.ints(6, 0, 9).map(row -> row * stride).toArray();
        for (Primitives loops : twins) {
            double[] sums = new double[3 + stride * stride];
            Arrays.fill(sums, 1);
            loops.addGram(rows, starts, weights, 1, 5, width, sums, 3);
            forEach(
                    width,
                    width,
                    (i, j) -> assertThat(sums[3 + Math.max(i, j) * stride + Math.min(i, j)])
                            .isCloseTo(
                                    1
                                            + IntStream.range(1, 5)
                                                    .mapToDouble(
                                                            k -> weights[k] * rows[starts[k] + i] * rows[starts[k] + j])
                                                    .sum(),
                                    within(0.0)));
        }
    }

    @Property(tries = 40, seed = "7")
    void aBandOfIntegersIsExact(@ForAll @IntRange(min = 17, max = 60) int width, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        int stride = Layout.spreadStride(width);
        double[] left = random.ints(9L * stride, -9, 10).asDoubleStream().toArray();
        double[] right = random.ints(9L * stride, -9, 10).asDoubleStream().toArray();
        double[] weights = random.ints(6, -3, 4).asDoubleStream().toArray();
        int[] starts = random.ints(6, 0, 9).map(row -> row * stride).toArray();
        for (Primitives loops : twins) {
            double[] sums = new double[16 * stride];
            loops.addBand(left, right, starts, weights, 1, 5, 8, 16, width, sums, stride);
            forEach(
                    16,
                    width,
                    (i, j) -> assertThat(sums[i * stride + j])
                            .isCloseTo(
                                    IntStream.range(1, 5)
                                            .filter(k -> i >= 8 && i < 8 + Layout.BAND && j >= 16)
                                            .mapToDouble(k -> weights[k] * left[starts[k] + i] * right[starts[k] + j])
                                            .sum(),
                                    within(0.0)));
        }
    }

    @Test
    void doubleLoopsKeepToTheirRanges() {
        double[] squares = IntStream.range(0, 90).mapToDouble(i -> i * i).toArray();
        for (int n = 0; n <= 80; n++) {
            int count = n;
            for (Primitives loops : twins) {
                assertThat(loops.dot(squares, 3, squares, 7, count))
                        .isEqualTo(IntStream.range(0, count)
                                .mapToDouble(i -> Math.pow((i + 3) * (i + 7), 2))
                                .sum());
                double[] sum = new double[90];
                loops.addScaled(sum, 5, 2, squares, 1, count);
                assertThat(sum)
                        .containsExactly(IntStream.range(0, 90)
                                .mapToDouble(i -> i >= 5 && i < 5 + count ? 2 * (i - 4) * (i - 4) : 0)
                                .toArray());
            }
        }
    }

    @Property(tries = 40, seed = "6")
    void aPanelGramOfIntegersIsExact(
            @ForAll @IntRange(min = 0, max = 512) int count,
            @ForAll @IntRange(min = 1, max = 40) int width,
            @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        int rows = Layout.padded(count);
        int stride = Layout.doubleStride(width);
        double[] panel = Layout.doublePanel(width);
        Arrays.setAll(panel, k -> random.nextInt(-9, 10));
        double[] factors =
                random.ints(Layout.doubleAt(rows, 0), -3, 4).asDoubleStream().toArray();
        double[] expected = new double[width * stride];
        Arrays.setAll(
                expected,
                k -> 1
                        + IntStream.range(0, k % stride <= k / stride ? rows : 0)
                                .mapToDouble(r -> factors[Layout.doubleAt(r, 0)]
                                        * panel[Layout.doubleAt(r, k / stride)]
                                        * panel[Layout.doubleAt(r, k % stride)])
                                .sum());
        for (Primitives loops : twins) {
            double[] sums = new double[expected.length];
            Arrays.fill(sums, 1);
            loops.addPanelGram(panel, width, factors, sums, rows);
            assertThat(sums).containsExactly(expected, within(0.0));
        }
    }

    @Example
    void aHingeOfIntegersIsExact() {
        float[] panel = Layout.panel(2);
        forEach(64, 2, (r, j) -> panel[at(r, j)] = j == 0 ? r : 1);
        for (Primitives loops : twins) {
            float[] squares = Layout.panel(3);
            float[] cubes = Layout.panel(3);
            loops.hinge(panel, 2, new float[] {9, 2, -50}, 1, squares, cubes, 2, 64);
            forEach(
                    64,
                    1,
                    (r, unused) -> assertThat(new double[] {squares[at(r, 2)], cubes[at(r, 2)]})
                            .containsExactly(
                                    Math.pow(Math.max(0, 2 * r - 50), 2), Math.pow(Math.max(0, 2 * r - 50), 3)));
        }
    }

    @Test
    void doubleLoopsAreExactOnIntegersAtEveryLength() {
        for (int n = 0; n <= 100; n++) {
            double[] a =
                    IntStream.range(0, n).mapToDouble(i -> i % 2 == 0 ? i : -i).toArray();
            for (Primitives loops : twins) {
                assertThat(loops.dot(a, a)).isEqualTo((n - 1.0) * n * (2 * n - 1) / 6 + 0.0);
                double[] sum = a.clone();
                loops.addScaled(sum, 2, a);
                assertThat(sum)
                        .containsExactly(
                                Arrays.stream(a).map(value -> 3 * value).toArray(), within(0.0));
            }
        }
    }

    @Test
    void valuesThatAreNotFiniteSpreadAlike() {
        float[] panel = Layout.panel(2);
        panel[at(5, 0)] = Float.NaN;
        panel[at(17, 1)] = Float.POSITIVE_INFINITY;
        float[] ones = Layout.column(Layout.ROWS);
        Arrays.fill(ones, 1);
        for (Primitives loops : twins) {
            assertThat(loops.dot(ones, panel, 0, 32)).isNaN();
            assertThat(loops.dot(ones, panel, 1, 32)).isEqualTo(Float.POSITIVE_INFINITY);
        }
    }

    /** A float sum of n products, in any order, is within (n + 1) half-ulps of the sum of their magnitudes. */
    private static void assertSum(float actual, int count, IntToDoubleFunction term) {
        double sum = 0;
        double magnitude = 0;
        for (int k = 0; k < count; k++) {
            sum += term.applyAsDouble(k);
            magnitude += Math.abs(term.applyAsDouble(k));
        }
        if (!(Math.abs(actual - sum) <= (count + 1) * 0x1p-24 * magnitude)) {
            throw new AssertionError("expected " + sum + " but found " + actual);
        }
    }

    private static void forEach(int outer, int inner, BiConsumer<Integer, Integer> body) {
        for (int i = 0; i < outer * inner; i++) {
            body.accept(i / inner, i % inner);
        }
    }

    private static float[] panel(int rows, int columns, RandomGenerator random) {
        float[] panel = Layout.panel(columns);
        for (int j = 0; j < columns; j++) {
            System.arraycopy(wide(rows, random), 0, panel, at(0, j), rows);
        }
        return panel;
    }

    /** Mixed signs, over six orders of magnitude. */
    private static float[] wide(int length, RandomGenerator random) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) (random.nextGaussian() * Math.pow(10, random.nextInt(-3, 4)));
        }
        return values;
    }
}
