package io.zonal.estimators.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Problem;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import net.jqwik.api.Example;

class LeastSquaresTest extends EstimatorContract {
    @Override
    protected EstimatorProvider provider() {
        return new LeastSquares.Provider();
    }

    @Override
    protected Planted easyProblem(long seed) {
        return Planted.draw(Planted.link(1, g -> Math.signum(g[0])), 11, 700, seed);
    }

    @Example
    void reproducesAnExactlyLinearTargetAtAnyScale() {
        double[][] x = Arrays.stream(easyProblem(1).x())
                .map(row -> new double[] {row[0] + 2, row[0] + row[1], 3 * row[2]})
                .toArray(double[][]::new);
        for (double scale : new double[] {1e-60, 1, 1e60}) {
            double[] y = Arrays.stream(x)
                    .mapToDouble(row -> scale * (9 + 2 * row[0] - 2 * row[1] + row[2]))
                    .toArray();
            Estimate estimate =
                    TestCore.create(provider(), "linear").estimate(Problem.of(TestCore.samples(TestCore.get(), x, y)));
            assertThat(estimate.subspace().direction(0))
                    .containsExactly(new double[] {2 / 3.0, -2 / 3.0, 1 / 3.0}, within(1e-4));
        }
    }
}
