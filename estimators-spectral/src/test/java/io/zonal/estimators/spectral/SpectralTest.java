package io.zonal.estimators.spectral;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Problem;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import net.jqwik.api.Example;
import net.jqwik.api.Group;

@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class SpectralTest {
    abstract static class Contract extends EstimatorContract {
        @Override
        protected EstimatorProvider provider() {
            return new SpectralProvider();
        }
    }

    @Group
    class DegreeOne extends Contract {
        @Override
        protected String spec() {
            return "spectral:degree=1";
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(1, g -> Math.tanh(g[0])), 13, 1100, seed);
        }
    }

    @Group
    class DegreeTwoAtTheNegativeEnd extends Contract {
        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(1, g -> Math.cos(g[0]) - 0.6), 9, 2000, seed);
        }
    }

    @Group
    class DegreeTwoAtBothEnds extends Contract {
        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(2, g -> Math.signum(g[0] * g[1])), 9, 3000, seed);
        }
    }

    @Example
    void oneFunctionOfTheLabelGivesOneDirectionAtDegreeOne() {
        Problem problem =
                Planted.draw(Planted.link(2, g -> g[0] + g[1]), 5, 100, 1).problem(TestCore.get());
        assertThatThrownBy(() -> TestCore.create(new SpectralProvider(), "spectral:degree=1")
                        .estimate(problem))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cannot reach rank 2");
    }
}
