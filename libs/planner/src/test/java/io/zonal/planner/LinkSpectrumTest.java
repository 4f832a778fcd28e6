package io.zonal.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.common.math.LongMath;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LinkSpectrumTest {
    private static LinkSpectrum spectrum(int dimension, double... energies) {
        return new LinkSpectrum(
                dimension,
                Arrays.stream(energies)
                        .mapToObj(value -> new Energy(value, 0, 1e-12))
                        .toList());
    }

    /** The harmonics of a degree are the polynomials of that degree, less those that {@code |x|^2} divides. */
    @Property(tries = 100, seed = "1")
    void theCostOfADegreeFollowsTheCountOfItsHarmonics(
            @ForAll @IntRange(min = 3, max = 60) int d, @ForAll @IntRange(min = 2, max = 8) int degree) {
        double count =
                (double) (LongMath.binomial(d + degree - 1, degree) - LongMath.binomial(d + degree - 3, degree - 2));

        assertThat(Goal.TIME.cost(d, degree, 0.25)).isCloseTo(4 * count, withinPercentage(1e-8));
        assertThat(Goal.SAMPLES.cost(d, degree, 0.25)).isCloseTo(4 * Math.sqrt(count), withinPercentage(1e-8));
    }

    /** At d = 100, degrees 1 and 3 have 100 and 171,600 harmonics. */
    @Test
    void theDegreeOfFewestRowsNeedNotBeThatOfLeastTime() {
        LinkSpectrum spectrum = spectrum(100, 0.001, 0, 0.5);

        assertThat(spectrum.sampleOptimalDegree()).isEqualTo(3);
        assertThat(spectrum.sampleBound()).isCloseTo(2 * Math.sqrt(171_600), within(1e-6));
        assertThat(spectrum.runtimeOptimalDegree()).isEqualTo(1);
        assertThat(spectrum.queryBound()).isCloseTo(100_000, within(1e-6));
    }

    @Test
    void noBoundIsBelowOneRowForEachPredictor() {
        assertThat(spectrum(100, 1).sampleBound()).isEqualTo(100);
        assertThat(spectrum(100, 1).queryBound()).isEqualTo(10_000);
    }

    @Test
    void anEnergyUnderItsResolutionIsNone() {
        assertThat(spectrum(100, 1e-13, 0).hasSignal()).isFalse();
    }
}
