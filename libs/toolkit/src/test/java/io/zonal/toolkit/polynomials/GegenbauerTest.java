package io.zonal.toolkit.polynomials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GegenbauerTest {
    @Property(tries = 200, seed = "1")
    void inTwoAndFourDimensionsTheyAreChebyshevPolynomials(
            @ForAll @IntRange(min = 1, max = 12) int l, @ForAll @DoubleRange(min = 0.01, max = 3.13) double angle) {
        assertThat(new Gegenbauer(2).value(l, Math.cos(angle)))
                .isCloseTo(Math.sqrt(2) * Math.cos(l * angle), within(1e-12));
        assertThat(new Gegenbauer(4).value(l, Math.cos(angle)))
                .isCloseTo(Math.sin((l + 1) * angle) / Math.sin(angle), within(1e-11));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 10, 50, 1000})
    void theyAreOrthonormalOnTheSphere(int d) {
        // In the angle, the integrand is a trigonometric polynomial for even d, so the midpoint rule is exact.
        double[] angles = IntStream.range(0, 1000)
                .mapToDouble(i -> Math.PI * (i + 0.5) / 1000)
                .toArray();
        Gegenbauer sphere = new Gegenbauer(d);
        ToDoubleFunction<DoubleUnaryOperator> integral = f -> Arrays.stream(angles)
                .map(a -> Math.pow(Math.sin(a), d - 2.0) * f.applyAsDouble(Math.cos(a)))
                .sum();
        Matrix products =
                Matrix.of(13, 13, (k, l) -> integral.applyAsDouble(t -> sphere.value(k, t) * sphere.value(l, t)));
        for (int k = 0; k <= 12; k++) {
            assertThat(products.times(1 / products.get(0, 0)).row(k))
                    .containsExactly(Matrix.identity(13).row(k), within(1e-10));
        }
    }

    @Test
    void coefficientsAreThoseOfLegendre() {
        // Q_4 = 3 P_4 = 3 (35 t^4 - 30 t^2 + 3) / 8.
        Gegenbauer sphere = new Gegenbauer(3);
        assertThat(sphere.harmonics(4)).isEqualTo(9);
        assertThat(sphere.leadingCoefficient(4)).isCloseTo(3 * 35 / 8.0, within(1e-12));
        assertThat(sphere.monic(4).coefficient(2)).isCloseTo(-30 / 35.0, within(1e-15));
        assertThat(sphere.expand(Polynomial.of(0, 0, 1))).containsExactly(new double[] {1 / 3.0, 0, 1}, within(1e-15));
    }

    @Test
    void hermitePolynomialsAreNormalised() {
        assertThat(Hermite.value(4, 2)).isCloseTo((16 - 6 * 4 + 3) / Math.sqrt(24), within(1e-14));
    }
}
