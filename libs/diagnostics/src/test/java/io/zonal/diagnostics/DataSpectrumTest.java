package io.zonal.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Problem;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DataSpectrumTest {
    private final Core core = TestCore.get();

    private Problem onSphere(int rows, long seed, Link link) {
        InputLaw sphere =
                (x, random) -> System.arraycopy(Vectors.unit(Vectors.gaussian(x.length, random)), 0, x, 0, x.length);
        return Planted.draw(link, sphere, 3, rows, seed).problem(core).withSeed(seed);
    }

    /** In three dimensions they are {@code (2l + 1)} times the square of the integral of Legendre's polynomial from 0 to 1. */
    @Test
    void theEnergiesOfASignAreThoseOfItsLegendreSeries() {
        List<DataSpectrum.Degree> spectrum =
                new DataSpectrum(onSphere(8000, 1, Planted.link(1, g -> Math.signum(g[0]))), core).upTo(3);

        assertThat(spectrum.stream().mapToDouble(DataSpectrum.Degree::energy).toArray())
                .containsExactly(new double[] {3.0 / 4, 0, 7.0 / 64}, within(0.025));
        assertThat(spectrum.get(0).pValue()).isLessThan(1e-6);
        assertThat(spectrum.get(2).pValue()).isLessThan(1e-6);
    }

    /** Of 200 uniform values, those under a level are binomial; the limits are three of its standard deviations. */
    @Test
    void withoutSignalThePValueIsUniform() {
        double[] pValues = IntStream.range(0, 200)
                .mapToDouble(seed -> new DataSpectrum(
                                onSphere(100, seed, (g, radius, random) -> random.nextGaussian()), core)
                        .upTo(1)
                        .get(0)
                        .pValue())
                .toArray();

        assertThat(Arrays.stream(pValues).filter(p -> p <= 0.1).count()).isBetween(7L, 33L);
        assertThat(Arrays.stream(pValues).filter(p -> p <= 0.5).count()).isBetween(79L, 121L);
    }
}
