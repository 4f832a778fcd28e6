package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.TransformationProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Generators;
import io.zonal.testkit.LinkContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.testkit.TransformationContract;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

@SuppressWarnings("ClassCanBeStatic") // A jqwik group must be an inner class.
class ContractsTest {
    private static final Link RAMP = TestCore.create(new Softplus(), "softplus");

    @Group
    class OfTheEstimator extends EstimatorContract {
        @Override
        protected EstimatorProvider provider() {
            return new Mean();
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(RAMP, 10, 2000, seed);
        }
    }

    @Group
    class OfTheLink extends LinkContract {
        @Override
        protected LinkProvider provider() {
            return new Softplus();
        }
    }

    @Group
    class OfTheTransformation extends TransformationContract {
        @Override
        protected TransformationProvider provider() {
            return new AboveMedian();
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(RAMP, 10, 500, seed);
        }

        @Override
        protected int degree() {
            return 1;
        }
    }

    @Provide
    Arbitrary<Planted> ramps() {
        return Generators.monotoneLinks()
                .flatMap(link -> Generators.planted(link, Arbitraries.integers().between(2, 30), 2000));
    }

    @Property(tries = 10, seed = "1")
    void theyRecoverAnyMonotoneLink(@ForAll("ramps") Planted planted) {
        Problem problem =
                planted.problem(TestCore.get()).withTransformation(TestCore.create(new AboveMedian(), "above-median"));
        assertThat(planted.overlap(TestCore.create(new Mean(), "mean").estimate(problem)))
                .isGreaterThan(0.95);
    }
}
