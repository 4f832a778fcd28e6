package io.zonal.estimators.spectral.shrinkage;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import org.junit.jupiter.api.Test;

class PlsTest extends EstimatorContract {
    @Override
    protected EstimatorProvider provider() {
        return new ShrinkageProvider.ForPls();
    }

    @Override
    protected Planted easyProblem(long seed) {
        return Planted.draw((g, radius, random) -> g[0] + random.nextGaussian() / 2, 11, 700, seed);
    }

    /** From scikit-learn's {@code PLSRegression}, on standardised columns. */
    @Test
    void agreesWithScikitLearnOnATallAndAWideTable() {
        Estimator pls = TestCore.create(provider(), "pls:components=2");
        CorrelatedColumns.assertFinds(pls, 40, 0.882363, -0.452888, -0.013106, 0.126074, 0.016190);
        CorrelatedColumns.assertFinds(
                pls, 6, 0.870656, -0.251302, -0.037171, -0.027656, 0.247480, 0.277699, 0.174637, -0.085819, -0.020819);
    }
}
