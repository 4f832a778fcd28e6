package io.zonal.toolkit.polynomials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class HermiteTest {
    @Property(tries = 60, seed = "1")
    void splitsIntoGegenbauerPolynomials(
            @ForAll @IntRange(min = 2, max = 300) int d,
            @ForAll @IntRange(min = 1, max = 12) int k,
            @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        double r = Math.sqrt(d) * random.nextDouble(0.7, 1.3);
        double t = random.nextDouble(-1, 1) / Math.sqrt(d);
        int[] degrees = IntStream.iterate(k, l -> l >= 0, l -> l - 2).toArray();
        assertThat(Arrays.stream(degrees)
                        .mapToDouble(l -> Hermite.radialFactor(d, k, l).at(r) * new Gegenbauer(d).value(l, t))
                        .sum())
                .isCloseTo(Hermite.value(k, r * t), within(1e-9));
        assertThat(Arrays.stream(degrees)
                        .mapToDouble(l -> Hermite.radialEnergy(d, k, l))
                        .sum())
                .isCloseTo(1, within(1e-12));
    }

    @Example
    void matchesTheFourthPolynomial() {
        assertThat(Hermite.value(4, 2)).isCloseTo((16 - 6 * 4 + 3) / Math.sqrt(24), within(1e-14));
    }
}
