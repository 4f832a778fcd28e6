package io.zonal.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FarCellsTest {
    private static double[] with(double... more) {
        return DoubleStream.concat(IntStream.range(0, 500).mapToDouble(i -> i / 50.0), Arrays.stream(more))
                .toArray();
    }

    @Test
    void aLoneCellAndACodeAreFar() {
        assertThat(FarCells.among(with(731, Double.NaN))).containsExactly(731.0);
        assertThat(FarCells.among(with(9999, 9999, -999, -999))).containsExactlyInAnyOrder(9999.0, -999.0);
    }

    @Test
    void largeValuesAreData() {
        assertThat(FarCells.among(with(700, 820, 910))).isEmpty();
        assertThat(FarCells.among(with(5000, 5000, 5000))).isEmpty();
        assertThat(FarCells.among(with(30))).isEmpty();
    }

    @Test
    void aRareFlagIsData() {
        double[] flags = new double[500];
        flags[7] = 1;
        assertThat(FarCells.among(flags)).isEmpty();
    }
}
