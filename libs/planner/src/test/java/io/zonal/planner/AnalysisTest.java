package io.zonal.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.zonal.testkit.Planted;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnalysisTest {
    /**
     * In three dimensions a coordinate is uniform, and the harmonics are Legendre's polynomials. The energy of its sign is
     * {@code (2l + 1)} times the square of the integral of {@code P_l} from 0 to 1, which is 1/2, -1/8 and 1/16 at the odd degrees.
     */
    private static final double[] OF_SIGN = {3.0 / 4, 0, 7.0 / 64, 0, 11.0 / 256, 0};

    private static double[] first(List<Energy> spectrum, int degrees) {
        return spectrum.stream().limit(degrees).mapToDouble(Energy::resolved).toArray();
    }

    @Test
    void quadratureGivesTheEnergiesOfASign() {
        Analysis sign = Laws.onSphere(Laws.exactly(Math::signum), 3);

        assertThat(sign.isExact()).isTrue();
        assertThat(first(sign.spectrum(), 6)).containsExactly(OF_SIGN, within(1e-8));
    }

    @Test
    void samplingGivesThemWithinItsStandardErrors() {
        Analysis sign = Laws.onSphere(Planted.link(1, g -> Math.signum(g[0])), 3);

        assertThat(sign.isExact()).isFalse();
        for (int k = 0; k < OF_SIGN.length; k++) {
            Energy energy = sign.spectrum().get(k);
            assertThat(energy.standardError()).isLessThan(0.005);
            assertThat(energy.value()).isCloseTo(OF_SIGN[k], within(4 * energy.standardError()));
        }
    }

    /** Of a threshold {@code c} on that coordinate, degree 1 explains {@code 3 (1 - c^2) / 4}. */
    @Property(tries = 10, seed = "1", shrinking = ShrinkingMode.OFF)
    void quadratureFindsAJumpWhereverItLies(@ForAll @DoubleRange(min = -0.9, max = 0.9) double cut) {
        Analysis step = Laws.onSphere(Laws.exactly(g -> g / Math.sqrt(3) > cut ? 1 : 0), 3);

        assertThat(step.spectrum().get(0).value()).isCloseTo(0.75 * (1 - cut * cut), within(1e-8));
    }

    /** The square of the index is {@code 1 + 2 P_2}. Knowing it gives every even harmonic, but it correlates with only one. */
    @Test
    void correlationQueriesSeeOnlyTheDegreesOfTheLabelItself() {
        Analysis square = Laws.onSphere(Laws.exactly(g -> g * g), 3);

        assertThat(first(square.correlationSpectrum(), 4)).containsExactly(new double[] {0, 1, 0, 0}, within(1e-8));
        assertThat(first(square.spectrum(), 4)).containsExactly(new double[] {0, 1, 0, 1}, within(0.01));
    }

    /** Damian and others: a polynomial has a generative exponent of 1, unless it is even. */
    @ParameterizedTest
    @CsvSource({"2, 2", "3, 1", "4, 2"})
    void aHermitePolynomialHasItsDegreeAsInformationExponent(int degree, int generative) {
        Analysis hermite = Laws.gaussian(Laws.exactly(
                g -> degree == 2 ? g * g - 1 : degree == 3 ? g * g * g - 3 * g : Math.pow(g, 4) - 6 * g * g + 3));

        assertThat(hermite.informationLeaps().first()).hasValue(degree);
        assertThat(hermite.generativeExponent()).hasValue(generative);
    }

    /** Abbe, Boix-Adsera and Misiakiewicz: the leap is the most new indices that one monomial brings. */
    @Test
    void aStaircaseHasALowerLeapThanItsLastMonomial() {
        assertThat(Laws.gaussian(Planted.link(2, g -> g[0] + g[0] * g[1]))
                        .informationLeaps()
                        .highest())
                .hasValue(1);
        assertThat(Laws.gaussian(Planted.link(2, g -> g[0] * g[1]))
                        .informationLeaps()
                        .highest())
                .hasValue(2);
    }

    @Test
    void aParityShowsAllItsDirectionsInOneStep() {
        assertThat(Laws.onSphere(Planted.link(2, g -> Math.signum(g[0] * g[1])), 20)
                        .steps(Goal.SAMPLES))
                .extracting(DegreeStep::degree, DegreeStep::directions)
                .containsExactly(tuple(2, 2));
    }
}
