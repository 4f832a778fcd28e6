package io.zonal.tables.coding;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MedianSketchTest {
    private static MedianSketch of(double[] values, int from, int to) {
        MedianSketch sketch = new MedianSketch();
        Arrays.stream(values, from, to).forEach(sketch::add);
        return sketch;
    }

    @Property(tries = 50, seed = "1")
    void isExactForUpToAThousandValues(@ForAll @IntRange(min = 1, max = 1000) int count, @ForAll long seed) {
        double[] values = Vectors.gaussian(count, new SplittableRandom(seed));
        double median = of(values, 0, count).median();

        Arrays.sort(values);
        assertThat(median).isEqualTo((values[(count - 1) / 2] + values[count / 2]) / 2);
    }

    @Property(tries = 12, seed = "2")
    void isNearTheMiddleOfManyAndIgnoresTheirOrder(@ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        double offset = new double[] {0, -5, 1e9}[random.nextInt(3)];
        double[] values = Arrays.stream(Vectors.gaussian(30_000, random))
                .map(z -> offset + Math.exp(2 * z))
                .toArray();
        double median = of(values, 0, values.length).median();

        Arrays.sort(values);
        MedianSketch merged = of(values, 700, values.length);
        merged.merge(of(values, 0, 700));
        assertThat(merged.median()).isEqualTo(median);
        assertThat(median).isBetween(values[14_000], values[16_000]);
    }
}
