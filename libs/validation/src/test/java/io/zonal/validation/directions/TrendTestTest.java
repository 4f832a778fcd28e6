package io.zonal.validation.directions;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Matrix;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.TableFacts;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendTestTest {
    private static long finds(int runs, double level, double slope) {
        return IntStream.range(0, runs)
                .filter(seed -> {
                    RandomGenerator random = new SplittableRandom(seed);
                    double[][] x = Matrix.of(100, 4, (i, j) -> Math.exp(random.nextGaussian()))
                            .toArray();
                    double[] y = Arrays.stream(x)
                            .mapToDouble(row -> slope * Math.log(row[0]) + random.nextGaussian() > 1.5 ? 1 : 0)
                            .toArray();
                    return TrendTest.finds(
                            Problem.of(TestCore.samples(TestCore.get(), x, y))
                                    .withFacts(TableFacts.of(2, false))
                                    .withSeed(seed),
                            false,
                            level,
                            TestCore.get());
                })
                .count();
    }

    /** More than 31 of 200 have a chance under 1% at this level. */
    @Test
    void keepsItsLevelForARareClassAndSkewedColumns() {
        assertThat(finds(200, 0.1, 0)).isBetween(3L, 31L);
    }

    @Test
    void seesARareClassThatOneColumnFavours() {
        assertThat(finds(10, 0.01, 1.5)).isGreaterThanOrEqualTo(9);
    }
}
