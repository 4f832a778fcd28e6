package io.zonal.toolkit.labels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SlicesTest {
    @Test
    void distinctLabelsFillEqualSlices() {
        assertThat(sizes(IntStream.range(0, 80).asDoubleStream().toArray(), 8))
                .containsOnly(10L)
                .hasSize(8);
    }

    @Test
    void fewClassesGetASliceEachHoweverRare() {
        assertThat(sizes(new double[] {0, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3}, 4)).containsExactly(1L, 1L, 9L, 1L);
    }

    @Test
    void aLargeTieLeavesTheOtherSlicesToTheRest() {
        double[] mostlyZero =
                IntStream.range(0, 100).mapToDouble(i -> Math.max(0, i - 69)).toArray();
        assertThat(sizes(mostlyZero, 4)).containsExactly(70L, 10L, 10L, 10L);
    }

    private static List<Long> sizes(double[] sorted, int count) {
        Slices slices = Slices.of(sorted, count);
        return IntStream.range(0, slices.count())
                .mapToObj(s -> Arrays.stream(sorted)
                        .filter(y -> slices.indexOf(y) == s)
                        .count())
                .toList();
    }
}
