package io.zonal.core.simd.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.data.Table;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockSamplesTest {
    private static final int ROWS = 1500;

    private final Core core = TestCore.withThreads(2);
    private final Matrix x =
            Matrix.ofRows(Planted.draw((g, r, random) -> 0, 5, ROWS, 1).x());
    /** Each label is its row's number, so that rows can be recognised. */
    private final double[] y = IntStream.range(0, ROWS).asDoubleStream().toArray();

    private final Samples samples = TestCore.samples(core, x.toArray(), y);
    private final Samples reversed = TestCore.samples(
            core,
            Matrix.of(ROWS, 5, (i, j) -> x.get(ROWS - 1 - i, j)).toArray(),
            Arrays.stream(y).map(i -> ROWS - 1 - i).toArray());

    @Test
    void foldsPartitionTheRowsWhateverTheirOrder() {
        double[] first = labels(samples.fold(1, 0, 0.3));
        double[] rest = labels(samples.fold(1, 0.3, 1));
        assertThat(DoubleStream.concat(Arrays.stream(first), Arrays.stream(rest))
                        .sorted()
                        .toArray())
                .isEqualTo(y);
        assertThat(samples.fold(1, 0, 0.3).rows()).isEqualTo(first.length).isBetween(380L, 520L);
        assertThat(labels(reversed.fold(1, 0, 0.3))).isEqualTo(first);
        assertThat(labels(samples.fold(2, 0, 0.3))).isNotEqualTo(first);
    }

    @Test
    void aSampleOfTheLabelsOfFewKindsOfRowsHasEachInItsShare() {
        double[] labels =
                IntStream.range(0, 40_000).mapToDouble(i -> i % 4 == 0 ? 1 : 0).toArray();
        double[][] rows =
                Arrays.stream(labels).mapToObj(label -> new double[] {label, 1}).toArray(double[][]::new);

        double[] drawn = core.moments().sortedLabels(TestCore.samples(core, rows, labels), 0, 4000);

        assertThat(drawn).hasSizeBetween(3800, 4200);
        assertThat(Arrays.stream(drawn).average().orElseThrow()).isCloseTo(0.25, within(0.02));
    }

    @Test
    void duplicateRowsFallOnTheSameSide() {
        Samples tripled = TestCore.samples(
                core,
                Matrix.of(ROWS, 5, (i, j) -> x.get(i % 500, j)).toArray(),
                Arrays.stream(y).map(i -> i % 500).toArray());
        double[] fold = labels(tripled.fold(1, 0, 0.5));
        assertThat(fold)
                .isNotEmpty()
                .hasSize(3 * (int) Arrays.stream(fold).distinct().count());
    }

    @Test
    void aSubsampleIsBoundedSeededAndKeepsRowsWhole() {
        Subsample drawn = samples.fold(3, 0, 0.9).subsample(600, 3);
        assertThat(drawn.rows()).isEqualTo(600);
        assertThat(reversed.fold(3, 0, 0.9).subsample(600, 3).labels()).isEqualTo(drawn.labels());
        assertThat(samples.subsample(5000, 3).rows()).isEqualTo(ROWS);
        Matrix coordinates = drawn.indices(Matrix.identity(5));
        for (int i = 0; i < 600; i++) {
            assertThat(coordinates.row(i))
                    .containsExactly(x.row((int) drawn.labels().get(i, 0)), within(1e-6));
        }
    }

    @Test
    void aSubsampleOfIdenticalRowsIsStillFull() {
        Samples same = TestCore.samples(core, Matrix.of(ROWS, 2, (i, j) -> 1).toArray(), new double[ROWS]);
        assertThat(same.subsample(10, 1).rows()).isEqualTo(10);
    }

    @Test
    void aScanShufflesSortedRows() {
        List<Double> order = scan(samples);
        assertThat(order.stream().sorted().toList())
                .isEqualTo(Arrays.stream(y).boxed().toList());
        assertThat(scan(reversed)).isEqualTo(order);
        assertThat(order.subList(0, 300).stream().mapToDouble(i -> i).average().orElseThrow())
                .isBetween(650.0, 850.0);
    }

    @Test
    void projectingOffMovesTheKnownIndicesIntoTheLabels() {
        Subspace known = Subspace.random(2, 5, new SplittableRandom(1));
        Subsample rest = samples.projectedOff(known).subsample(40, 1);
        Matrix coordinates = rest.indices(Matrix.identity(3));
        for (int i = 0; i < 40; i++) {
            double[] labels = rest.labels().row(i);
            double[] row = x.row((int) labels[0]);
            assertThat(Arrays.copyOfRange(labels, 1, 3))
                    .containsExactly(known.basis().times(row), within(1e-5));
            assertThat(coordinates.row(i))
                    .containsExactly(known.complement().basis().times(row), within(1e-5));
        }
    }

    @Test
    void weightsEnterMeans() {
        Samples firstFour = samples.withWeights((key, labels, radius) -> labels[0] < 4 ? labels[0] : 0);
        assertThat(firstFour.totalWeight()).isEqualTo(6);
        Spread spread = core.moments().ofLabels(firstFour);
        assertThat(spread.mean()[0]).isCloseTo(14 / 6.0, within(1e-12));
        assertThat(spread.covariance().get(0, 0)).isCloseTo(36 / 6.0 - 14 * 14 / 36.0, within(1e-12));
    }

    @Test
    void aLargeOffsetCostsNoAccuracyAndAConstantHasNoVariance() {
        double[][] columns =
                Matrix.of(ROWS, 2, (i, j) -> j == 0 ? 1e9 + i % 2 : 0.1).toArray();
        Spread spread = core.moments().ofPredictors(Table.of(columns, y).blocks(core.storage()), 2);
        assertThat(spread.covariance()).isEqualTo(Matrix.ofRows(new double[][] {{0.25, 0}, {0, 0}}));
        assertThat(spread.fourthMoment()).isCloseTo(0.0625, within(1e-12));
    }

    @Test
    void kernelsAddMomentsOfABlock() {
        double[] actual = samples.accumulate(Reducer.summing(20, (sums, block, kernels) -> {
            double[] squares = IntStream.range(0, block.rows())
                    .mapToDouble(r -> Math.pow(block.radius(r), 2))
                    .toArray();
            double[] first = new double[5];
            kernels.addSecondMoment(block, squares, sums);
            kernels.addFirstMoment(block, Arrays.stream(squares).map(Math::sqrt).toArray(), first);
            IntStream.range(0, 5).forEach(j -> sums[15 + j] += first[j]);
        }));
        Matrix second = x.transpose().times(x);
        for (int j = 0; j < 5; j++) {
            assertThat(Matrix.ofLowerTriangle(5, actual).row(j)).containsExactly(second.row(j), within(2e-3));
            assertThat(actual[15 + j]).isCloseTo(Arrays.stream(x.column(j)).sum(), within(2e-4));
        }
    }

    @Test
    void aFailureOnAnyThreadReachesTheCaller() {
        assertThatThrownBy(() -> samples.accumulate(Reducer.summing(1, (sums, block, kernels) -> {
                    if (block.label(0, 0) == 512) {
                        throw new ArithmeticException("second block");
                    }
                })))
                .isInstanceOf(ArithmeticException.class)
                .hasMessage("second block");
    }

    @Test
    void theTestSamplesRejectAFunctionThatCannotBeSerialized() {
        assertThatThrownBy(() -> samples.withLabels(1, (labels, radius, result) -> result[0] = y[0]))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("serializable");
    }

    private double[] labels(Samples some) {
        return core.moments().sortedLabels(some, 0, Integer.MAX_VALUE);
    }

    private static List<Double> scan(Samples some) {
        List<Double> order = new ArrayList<>();
        some.scan(9, (block, kernels) -> IntStream.range(0, block.rows()).forEach(r -> order.add(block.label(r, 0))));
        return order;
    }

    @Test
    void aStreamIsScannedInOrderAndMadeOnce() {
        Core threaded = TestCore.withThreads(3);
        AtomicInteger made = new AtomicInteger();
        int size = RawBlock.MAX_ROWS;
        Blocks<RawBlock> stream = threaded.storage().stream(100L * size, position -> {
            made.incrementAndGet();
            double[] numbers = IntStream.range(0, size)
                    .mapToDouble(r -> (double) position * size + r)
                    .toArray();
            return new RawBlock(new double[][] {numbers, numbers}, numbers);
        });
        Samples samples = threaded.samples(stream, AffineMap.identity(2));
        List<Double> firsts = new ArrayList<>();
        samples.scan(1, (block, kernels) -> firsts.add(block.label(0, 0)));
        assertThat(samples.rows()).isEqualTo(100L * size);
        assertThat(firsts).hasSize(100).isSorted().doesNotHaveDuplicates();
        assertThat(made).hasValue(100);
    }
}
