package io.zonal.toolkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RadixSortTest {
    @Property(tries = 5, seed = "1")
    void agreesWithSortingByComparisons(@ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        double[] values = DoubleStream.generate(() -> random.nextInt(-2, 3) * Math.exp(50 * random.nextGaussian()))
                .limit(20_000)
                .toArray();
        double[] expected = Arrays.stream(values).sorted().toArray();
        RadixSort.sort(values);
        assertThat(values).isEqualTo(expected);
    }
}
