package io.zonal.toolkit.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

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

    @Property(tries = 20, seed = "2")
    void ordersAsAStableSortDoes(@ForAll @IntRange(max = 300) int count, @ForAll long seed) {
        double[] kinds = {-0.0, 0, 1, Math.nextUp(1.0), -1e300, Double.NEGATIVE_INFINITY, Double.NaN, -2.5};
        double[] values = new SplittableRandom(seed)
                .ints(count, 0, kinds.length)
                .mapToDouble(k -> kinds[k])
                .toArray();
        assertThat(RadixSort.order(values))
                .isEqualTo(IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparingDouble(i -> values[i]))
                        .mapToInt(i -> i)
                        .toArray());
    }
}
