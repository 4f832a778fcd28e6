package io.zonal.core.simd.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.core.SlotRows;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The ensemble's loops in use, and their scalar twins, against their definitions in double precision. */
class LaneTwinsTest {
    private final List<LanePrimitives> twins =
            List.of(Backend.best().newLanePrimitives(), Backend.scalar("test").newLanePrimitives());

    private static LaneMatrix random(int rows, int columns, int lanes, RandomGenerator random) {
        LaneMatrix matrix = LaneMatrix.zeros(rows, columns, lanes);
        for (int lane = 0; lane < lanes; lane++) {
            matrix.setLane(lane, Matrix.of(rows, columns, (i, j) -> 3 * random.nextGaussian()));
        }
        return matrix;
    }

    private static List<Matrix> lanes(LaneMatrix matrix, LanePrimitives loops) {
        return IntStream.range(0, loops.lanes()).mapToObj(matrix::lane).toList();
    }

    private static void assertLanes(
            LaneMatrix found, LanePrimitives loops, double tolerance, IntFunction<Matrix> expected) {
        for (int lane = 0; lane < loops.lanes(); lane++) {
            assertThat(entries(found.lane(lane))).containsExactly(entries(expected.apply(lane)), within(tolerance));
        }
    }

    private static double[] entries(Matrix matrix) {
        return Arrays.stream(matrix.toArray()).flatMapToDouble(Arrays::stream).toArray();
    }

    private static Matrix map(Matrix matrix, DoubleUnaryOperator function) {
        return Matrix.of(matrix.rows(), matrix.columns(), (i, j) -> function.applyAsDouble(matrix.get(i, j)));
    }

    @Property(tries = 150, seed = "1")
    void productsOfAnyShapeAndLayout(
            @ForAll @IntRange(min = 1, max = 10) int rows,
            @ForAll @IntRange(min = 0, max = 9) int depth,
            @ForAll @IntRange(min = 1, max = 10) int columns,
            @ForAll boolean isTurned,
            @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        for (LanePrimitives loops : twins) {
            int width = loops.lanes();
            LaneMatrix left =
                    isTurned ? random(depth, rows, width, random).transpose() : random(rows, depth, width, random);
            LaneMatrix right =
                    random(depth + 1, columns + 1, width, random).rows(1, depth).firstColumns(columns);
            LaneMatrix plain = random(rows, depth, 1, random);
            LaneMatrix sums = random(rows, columns, width, random);
            List<Matrix> before = lanes(sums, loops);

            LaneMatrix product = random(rows, columns, width, random);
            loops.setProduct(left, right, product);
            loops.addProduct(left, right, sums);
            loops.addCombination(plain, right, sums);

            assertLanes(product, loops, 1e-4, lane -> left.lane(lane).times(right.lane(lane)));

            assertLanes(
                    sums,
                    loops,
                    1e-4,
                    lane -> before.get(lane)
                            .plus(left.lane(lane).plus(plain.lane(0)).times(right.lane(lane))));
        }
    }

    @Property(tries = 30, seed = "1")
    void gatheringInterpolatesAndScatteringIsItsTranspose(
            @ForAll @IntRange(min = 1, max = 8) int indices, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        SlotRows cells = new SlotRows(2, new int[] {0, 0, 1, 4}, new float[] {0, 0, 0.25f, 0});
        Matrix shares = Matrix.ofRows(new double[] {0, 0.75, 0.25, 0, 1, 0});
        for (LanePrimitives loops : twins) {
            LaneMatrix points = random(6, indices, loops.lanes(), random);
            LaneMatrix sums = random(indices, 1, loops.lanes(), random);
            List<Matrix> before = lanes(points, loops);

            loops.gather(points, cells, 1, sums, 0);
            assertLanes(
                    sums, loops, 1e-5, lane -> shares.times(before.get(lane)).transpose());
            loops.scatter(points, cells, 1, sums, 0);
            assertLanes(
                    points,
                    loops,
                    1e-5,
                    lane -> before.get(lane).plus(sums.lane(lane).times(shares).transpose()));
        }
    }

    @Test
    void theActivationAndItsSlope() {
        for (LanePrimitives loops : twins) {
            LaneMatrix values = random(5, 7, loops.lanes(), new SplittableRandom(1));
            LaneMatrix slopes = LaneMatrix.zeros(5, 7, loops.lanes());
            List<Matrix> before = lanes(values, loops);

            loops.activate(values, slopes);

            assertLanes(
                    values,
                    loops,
                    1e-5,
                    lane -> map(before.get(lane), x -> x < -2 ? 0 : x > 2 ? x : x * x / 4 + x / 2));
            assertLanes(slopes, loops, 1e-5, lane -> map(before.get(lane), x -> x < -2 ? 0 : x > 2 ? 1 : x / 2 + 0.5));
        }
    }

    @Test
    void exponentialsHaveFiveDigitsAndStayFinite() {
        Matrix exponents = Matrix.of(1, 161, (i, k) -> (k - 80) / 2.0);
        for (LanePrimitives loops : twins) {
            LaneMatrix values = LaneMatrix.zeros(1, exponents.columns(), loops.lanes());
            IntStream.range(0, loops.lanes()).forEach(lane -> values.setLane(lane, exponents));

            loops.exponentiate(values);

            assertThat(map(values.lane(loops.lanes() - 1), Math::log).row(0))
                    .containsExactly(
                            map(exponents, x -> Math.max(-30, Math.min(30, x))).row(0), within(2e-5));
        }
    }

    /** From means of 0, the first step has the size 0.1 g / sqrt(0.01 g^2), whatever the gradient. The pull is a soft threshold. */
    @Test
    void adamsFirstStepFollowsTheSignOfTheGradient() {
        for (LanePrimitives loops : twins) {
            RandomGenerator random = new SplittableRandom(1);
            Supplier<LaneMatrix> zeros = () -> LaneMatrix.zeros(3, 2, loops.lanes());
            LanePrimitives.Weights weights = new LanePrimitives.Weights(
                    random(3, 2, loops.lanes(), random),
                    random(3, 2, loops.lanes(), random),
                    zeros.get(),
                    zeros.get(),
                    zeros.get());
            List<Matrix> values = lanes(weights.values(), loops);
            List<Matrix> gradients = lanes(weights.gradients(), loops);
            IntFunction<Matrix> moved = lane -> map(
                    values.get(lane).times(0.5).plus(map(gradients.get(lane), g -> -0.2 * Math.signum(g))),
                    w -> Math.signum(w) * Math.max(0, Math.abs(w) - 0.7));

            loops.adam(weights, 0.2f, 0.5f, 0.7f, 0.25f);

            assertLanes(weights.values(), loops, 1e-5, moved);
            assertLanes(
                    weights.averages(), loops, 1e-5, lane -> moved.apply(lane).times(0.25));
            assertLanes(weights.gradients(), loops, 0, lane -> Matrix.zeros(3, 2));
        }
    }

    @Test
    void theRisingActivationAndItsSlope() {
        for (LanePrimitives loops : twins) {
            LaneMatrix values = random(5, 7, loops.lanes(), new SplittableRandom(1));
            LaneMatrix slopes = LaneMatrix.zeros(5, 7, loops.lanes());
            List<Matrix> before = lanes(values, loops);
            loops.saturate(values, slopes);
            assertLanes(
                    values,
                    loops,
                    1e-5,
                    lane -> map(before.get(lane), x -> Math.abs(x) > 2 ? Math.signum(x) : x - x * Math.abs(x) / 4));
            assertLanes(slopes, loops, 1e-5, lane -> map(before.get(lane), x -> Math.max(0, 1 - Math.abs(x) / 2)));
        }
    }

    @Test
    void clippingHoldsEachValueToItsOwnEnds() {
        for (LanePrimitives loops : twins) {
            RandomGenerator random = new SplittableRandom(1);
            LaneMatrix values = random(5, 7, loops.lanes(), random);
            LaneMatrix floors = random(5, 7, loops.lanes(), random);
            LaneMatrix ceilings = LaneMatrix.zeros(5, 7, loops.lanes());
            IntStream.range(0, loops.lanes())
                    .forEach(lane -> ceilings.setLane(lane, map(floors.lane(lane), x -> x + 2)));
            List<Matrix> before = lanes(values, loops);
            loops.clip(values, floors, ceilings);
            assertLanes(
                    values,
                    loops,
                    0,
                    lane -> Matrix.of(
                            5,
                            7,
                            (i, j) -> Math.max(
                                    floors.lane(lane).get(i, j),
                                    Math.min(
                                            ceilings.lane(lane).get(i, j),
                                            before.get(lane).get(i, j)))));
        }
    }
}
