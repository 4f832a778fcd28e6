package io.zonal.links;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SignPatternTest {
    private static SignPattern solve(int k) {
        return SignPattern.solve(k, TestCore.get().algebra());
    }

    /** The midpoint rule between the cuts, where the integrand is smooth. */
    private static double correlation(SignPattern pattern, int degree) {
        double[] ends = DoubleStream.concat(DoubleStream.of(-12, 12), Arrays.stream(pattern.cuts()))
                .sorted()
                .toArray();
        double sum = 0;
        for (int piece = 1; piece < ends.length; piece++) {
            double step = (ends[piece] - ends[piece - 1]) / 20_000;
            for (int i = 0; i < 20_000; i++) {
                double g = ends[piece - 1] + (i + 0.5) * step;
                sum += step * pattern.at(g) * Hermite.value(degree, g) * Math.exp(-g * g / 2);
            }
        }
        return sum / Math.sqrt(2 * Math.PI);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, 0.636620",
        "2, 0.67448975, 0.367523",
        "3, 1.17741002, 0.203911",
        "4, 1.59473886, 0.110677",
        "5, 1.95854582, 0.059234",
        "6, 2.28491006, 0.031393"
    })
    void matchesTheTabulatedCutsAndEnergies(int k, double lastCut, double energy) {
        assertThat(solve(k).cuts()[0]).isCloseTo(lastCut, within(1e-8));
        assertThat(Math.pow(correlation(solve(k), k), 2)).isCloseTo(energy, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
    void isOrthogonalToEveryLowerDegree(int k) {
        SignPattern pattern = solve(k);
        for (int degree = 0; degree < k; degree++) {
            assertThat(correlation(pattern, degree)).isCloseTo(0, within(1e-6));
        }
        assertThat(correlation(pattern, k)).isGreaterThan(0.02);
    }
}
