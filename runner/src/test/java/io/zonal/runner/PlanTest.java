package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.api.BadInputException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanTest {
    private static final Zonal ZONAL = Zonal.create();

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static Spectrum spectrum(String link, String inputs, int dimension) {
        return ZONAL.plan(link, inputs, dimension, 0).spectrum();
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "bump,                   4, 4, 4, 4",
        "hermite:k=3,            1, 3, 1, 3",
        "hermite:k=4,            2, 4, 2, 4",
        "sign-pattern:k=12,      12, 12, 12, 12",
        "committee,              1, 1, 2, 2",
        "parity:k=2,             2, 2, 2, 2",
        "formula:y=g1+g2*g3,     1, 1, 2, 2",
    })
    void findsTheExponents(String link, int generative, int information, int generativeLeap, int informationLeap) {
        Plan plan = ZONAL.plan(link, "gaussian", 20, 0);
        assertThat(plan.generativeExponent()).hasValue(generative);
        assertThat(plan.informationExponent()).hasValue(information);

        assertThat(plan.leapInformationExponent()).hasValue(informationLeap);
        assertThat(plan.leapGenerativeExponent()).hasValue(generativeLeap);
    }

    @Test
    void theRadiusMakesDegreeTwoOptimal() {
        Plan observed = ZONAL.plan("sign-pattern:k=4", "gaussian", 1000, 0);
        Plan hidden = ZONAL.plan("sign-pattern:k=4", "normalized", 1000, 0);
        assertThat(observed.spectrum().runtimeOptimalDegree()).isEqualTo(2);
        assertThat(observed.leastTime().orElseThrow().estimator()).isEqualTo("spectral:degree=2+boost:degree=4");
        assertThat(hidden.spectrum().sampleOptimalDegree()).isEqualTo(4);
        assertThat(hidden.fewestSamples().orElseThrow().estimator()).isEqualTo("unfolding:degree=4");
    }

    @Test
    void aMixtureTradesSamplesAgainstTime() {
        Spectrum mixture = spectrum("mixture:decay=2", "normalized", 1000);
        assertThat(mixture.sampleOptimalDegree()).isEqualTo(10);
        assertThat(mixture.runtimeOptimalDegree()).isIn(2, 4);
    }

    /** Lemmas 1 and 2 of the paper. */
    @ParameterizedTest
    @CsvSource({"4, gaussian, 0.5", "5, gaussian, 0.5", "4, normalized, 1", "5, normalized, 1"})
    void energiesFallAsPowersOfTheDimension(int k, String inputs, double perDegree) {
        Spectrum small = spectrum("sign-pattern:k=" + k, inputs, 1000);
        Spectrum large = spectrum("sign-pattern:k=" + k, inputs, 10_000);
        for (int l = k; l > 0; l -= 2) {
            assertThat(Math.log10(large.energy(l) / small.energy(l))).isCloseTo(-perDegree * (k - l), within(0.03));
        }
    }

    /** With y = g + noise of variance 1, Mehler's formula gives 2^-l in high dimension. */
    @Test
    void quadratureAndSamplingMatchAClosedForm() {
        Plan exact = ZONAL.plan("linear:noise=1", "gaussian", 100_000, 0);
        Spectrum sampled = spectrum("formula:y=g+eps", "gaussian", 100_000);
        for (int l = 1; l <= 3; l++) {
            assertThat(exact.spectrum().energy(l)).isCloseTo(Math.pow(0.5, l), withinPercentage(0.2));
            // Its bins are wider, and lose up to 2%.
            assertThat(sampled.energy(l))
                    .isCloseTo(0.99 * Math.pow(0.5, l), within(0.01 * Math.pow(0.5, l) + 4 * sampled.standardError(l)));
            assertThat(sampled.standardError(l)).isBetween(1e-5, 2e-3);
            assertThat(exact.correlationSpectrum().energy(l)).isCloseTo(l == 1 ? 0.5 : 0, within(1e-4));
        }
        assertThat(exact.spectrum().sampleBound()).isEqualTo(1e5);
        assertThat(exact.spectrum().queryBound()).isEqualTo(1e10);
    }

    /** A product of coordinates is itself a harmonic, so in any dimension it lies wholly in one degree. */
    @Test
    void severalIndicesAreExpandedInHarmonics() {
        Spectrum csq = ZONAL.plan("product:k=3", "sphere", 5, 0).correlationSpectrum();
        assertThat(csq.energy(3)).isCloseTo(1, within(0.03));
        assertThat(IntStream.rangeClosed(1, 12).filter(l -> csq.energy(l) > 0)).containsExactly(3);
    }

    @Test
    void theLowDegreeBoundIsTheSumOfTheoremFive() {
        // M* = sqrt(100) / energy is between d^(1/2) and d, so p = 2.
        Plan plan = ZONAL.plan("sign", "gaussian", 100, 0);
        double ratio = 7 * 3 * Math.E * plan.spectrum().energy(1) / 10;
        assertThat(plan.lowDegreeBound(7, 2)).isCloseTo(ratio + ratio * ratio, withinPercentage(1e-9));
    }

    @ParameterizedTest
    @CsvSource({
        "sign:flip=0.5, gaussian, no signal",
        "formula:y=eps, sphere, no signal",
        "formula:y=log(g), gaussian, NaN",
        "linear, skewed, spherical"
    })
    void whatCannotBePlannedIsRefused(String link, String inputs, String message) {
        assertThatThrownBy(() -> ZONAL.plan(link, inputs, 10, 0))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
