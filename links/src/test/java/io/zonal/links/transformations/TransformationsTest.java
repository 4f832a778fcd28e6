package io.zonal.links.transformations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.core.Spread;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransformationsTest {
    private final Core core = TestCore.get();

    private Samples transform(TransformationProvider provider, Planted planted, int degree) {
        return TestCore.create(provider, provider.name())
                .apply(planted.problem(core), degree)
                .samples();
    }

    private double score(TransformationProvider provider, Planted planted, int degree) {
        return Math.abs(core.harmonics()
                .scores(
                        transform(provider, planted, degree),
                        degree,
                        planted.truth().basis())[0]);
    }

    @Test
    void bothGiveMeanZeroAndVarianceOne() {
        Planted planted = Planted.draw(Planted.link(1, g -> 1e6 + 50 * Math.exp(g[0])), 6, 1500, 1);
        for (TransformationProvider provider : List.of(new IdentityTransformation(), new LearnedTransformation())) {
            Spread spread = core.moments().ofLabels(transform(provider, planted, 1));
            assertThat(spread.mean()).containsExactly(new double[] {0}, within(1e-9));
            assertThat(spread.covariance().get(0, 0)).isCloseTo(1, within(1e-9));
        }
    }

    @Test
    void learningFindsADegreeThatTheLabelItselfLacks() {
        Planted cubic = Planted.draw(Planted.link(1, g -> Hermite.value(3, g[0])), 30, 6000, 2);
        assertThat(score(new IdentityTransformation(), cubic, 2)).isLessThan(4);
        assertThat(score(new LearnedTransformation(), cubic, 2)).isGreaterThan(15);
    }

    @Test
    void bothRefuseAConstantLabel() {
        Planted constant = Planted.draw(Planted.link(1, g -> 3), 4, 100, 3);
        for (TransformationProvider provider : List.of(new IdentityTransformation(), new LearnedTransformation())) {
            assertThatThrownBy(() -> transform(provider, constant, 1))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("same value");
        }
    }
}
