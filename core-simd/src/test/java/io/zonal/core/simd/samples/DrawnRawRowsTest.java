package io.zonal.core.simd.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Subsample;
import io.zonal.api.data.Table;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DrawnRawRowsTest {
    @Test
    void aFewDifferentRowsAreDrawnInProportion() {
        Core core = TestCore.get();
        double[] y =
                IntStream.range(0, 10_000).mapToDouble(i -> Math.min(2, i % 10)).toArray();
        double[][] x = Arrays.stream(y).mapToObj(v -> new double[] {v}).toArray(double[][]::new);
        Blocks<RawBlock> rows = Table.of(x, y).blocks(core.storage());

        double[] labels = core.draw(rows, y.length, (block, kernels) -> block, AffineMap.identity(1), 500, 5)
                .labels();

        assertThat(IntStream.range(0, 3)
                        .mapToLong(
                                k -> Arrays.stream(labels).filter(v -> v == k).count()))
                .containsExactly(50L, 50L, 400L);
    }

    @Test
    void areTheRowsOfTheSubsampleInFullPrecisionAndInItsFolds() {
        Core core = TestCore.get();
        double[] y = IntStream.range(0, 1500).asDoubleStream().toArray();
        double[][] x = Arrays.stream(y)
                .mapToObj(v -> new double[] {Math.sin(v), Math.PI * v})
                .toArray(double[][]::new);
        Blocks<RawBlock> rows = Table.of(x, y).blocks(core.storage());
        Subsample subsample = core.samples(rows, AffineMap.identity(2)).subsample(700, 5);

        RawSample drawn =
                core.draw(rows, rows.rows().orElseThrow(), (block, kernels) -> block, AffineMap.identity(2), 700, 5);

        double[] labels = drawn.labels();
        assertThat(labels).containsExactly(subsample.labels().column(0));
        assertThat(drawn.column(1)).containsExactly(Vectors.scaled(Math.PI, labels));
        double[] points = drawn.foldPoints(9);
        assertThat(IntStream.range(0, labels.length)
                        .filter(i -> points[i] < 0.2)
                        .mapToDouble(i -> labels[i])
                        .toArray())
                .containsExactlyInAnyOrder(
                        subsample.fold(9, 0, 0.2).subsample(700, 0).labels().column(0));
    }
}
