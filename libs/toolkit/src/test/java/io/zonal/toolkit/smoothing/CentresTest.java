package io.zonal.toolkit.smoothing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.core.Bumps;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CentresTest {
    @Property(tries = 20, seed = "1")
    void eachRowGoesToItsNearestCentreWhateverTheGuess(
            @ForAll @IntRange(min = 1, max = 6) int rank, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        double[][] rows = Matrix.of(200, rank, (i, a) -> random.nextGaussian()).toArray();
        double[][] centres =
                Matrix.of(30, rank, (c, a) -> random.nextGaussian()).toArray();
        int[] nearest = random.ints(rows.length, 0, 40).toArray();

        Centres.assign(rows, centres, nearest);

        assertThat(nearest)
                .isEqualTo(Arrays.stream(rows)
                        .mapToInt(row -> IntStream.range(0, centres.length)
                                .boxed()
                                .min(Comparator.comparingDouble(c -> distance(row, centres[c])))
                                .orElseThrow())
                        .toArray());
    }

    @Property(tries = 20, seed = "2")
    void aRadiusReachesPastTwoNeighboursInEachDimension(
            @ForAll @IntRange(min = 1, max = 6) int rank, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Bumps bumps = Centres.of(Matrix.of(500, rank, (i, a) -> random.nextGaussian()), 30);
        double[][] centres = bumps.centres().toArray();
        for (int c = 0; c < centres.length; c++) {
            double[] own = centres[c];
            double[] distances = Arrays.stream(centres)
                    .mapToDouble(other -> distance(own, other))
                    .sorted()
                    .toArray();
            assertThat(bumps.radius(c)).isCloseTo(2.2 * distances[2 * rank], within(1e-12));
        }
    }

    private static double distance(double[] a, double[] b) {
        return Math.sqrt(IntStream.range(0, a.length)
                .mapToDouble(j -> Math.pow(a[j] - b[j], 2))
                .sum());
    }
}
