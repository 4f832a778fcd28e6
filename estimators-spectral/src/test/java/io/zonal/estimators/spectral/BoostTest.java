package io.zonal.estimators.spectral;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Hermite;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoostTest extends EstimatorContract {
    @Override
    protected EstimatorProvider provider() {
        return new BoostProvider();
    }

    @Override
    protected Planted easyProblem(long seed) {
        return Planted.draw(Planted.link(1, g -> Hermite.value(3, g[0])), 8, 6000, seed);
    }

    /** At d = 16, the overlaps under about 0.4 lead to other fixed points. */
    @ParameterizedTest
    @CsvSource({"3, 1, reused", "3, -1, fresh", "4, 1, fresh", "4, -1, reused"})
    void takesAWeakOverlapToAStrongOne(int degree, int sign, String rows) {
        Planted planted = Planted.draw(Planted.link(1, g -> sign * Hermite.value(degree, g[0])), 16, 40_000, degree);
        double[] start = Vectors.scaled(0.6, planted.truth().direction(0));
        Vectors.addScaled(start, 0.8, planted.truth().complement().direction(0));
        Estimate estimate = TestCore.create(new BoostProvider(), "boost:degree=" + degree + ",rows=" + rows)
                .estimate(planted.problem(TestCore.get()).withStart(Subspace.spanning(start)));
        assertThat(planted.overlap(estimate)).isGreaterThan(0.95);
    }
}
