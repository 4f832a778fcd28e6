package io.zonal.estimators.spectral.shrinkage;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import org.junit.jupiter.api.Test;

class RidgeTest extends EstimatorContract {
    @Override
    protected EstimatorProvider provider() {
        return new ShrinkageProvider.ForRidge();
    }

    @Override
    protected Planted easyProblem(long seed) {
        return Planted.draw((g, radius, random) -> g[0] + random.nextGaussian() / 2, 11, 700, seed);
    }

    /** From scikit-learn's {@code Ridge}, with {@code alpha} 0.3 times the rows, on standardised columns. */
    @Test
    void agreesWithScikitLearnOnATallAndAWideTable() {
        Estimator ridge = TestCore.create(provider(), "ridge:penalty=0.3");
        CorrelatedColumns.assertFinds(ridge, 40, 0.902745, -0.409749, 0.012677, 0.128726, 0.020651);
        CorrelatedColumns.assertFinds(
                ridge, 6, 0.835004, -0.314964, -0.026095, -0.039602, 0.223919, 0.368525, 0.117562, -0.017317,
                -0.035279);
    }
}
