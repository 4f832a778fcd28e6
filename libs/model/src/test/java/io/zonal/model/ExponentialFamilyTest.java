package io.zonal.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.data.RowTags;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExponentialFamilyTest {
    /** A deviance is twice the integral of {@code (y - t) / variance(t)} from the mean to y, here by the midpoint rule. */
    @ParameterizedTest
    @EnumSource(names = "MULTINOMIAL", mode = EnumSource.Mode.EXCLUDE)
    void theDevianceFollowsFromTheVariance(ExponentialFamily family) {
        double label = 0.8;
        double mean = 0.3;
        double integral = IntStream.range(0, 10_000)
                        .mapToDouble(k -> mean + (label - mean) * (k + 0.5) / 10_000)
                        .map(t -> (label - t)
                                / (family == ExponentialFamily.BINOMIAL ? t * (1 - t) : Math.pow(t, family.power())))
                        .average()
                        .orElseThrow()
                * (label - mean);

        assertThat(family.deviance(label, mean)).isCloseTo(2 * integral, within(1e-7));
    }

    @ParameterizedTest
    @EnumSource(names = "MULTINOMIAL", mode = EnumSource.Mode.EXCLUDE)
    void theBalancingShiftMakesTheMeansAddUpToTheLabels(ExponentialFamily family) {
        double[] eta = {-3, 0.5, 4};
        double shift = family.balancingShift(new double[] {0.1, 0.2, 0.05}, eta, RowTags.none());

        assertThat(Arrays.stream(eta).map(each -> family.means(each + shift)[0]).sum())
                .isCloseTo(0.35, within(1e-8));
    }
}
