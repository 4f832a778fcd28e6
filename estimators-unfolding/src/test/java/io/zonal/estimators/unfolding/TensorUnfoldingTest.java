package io.zonal.estimators.unfolding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.Group;

@SuppressWarnings("ClassCanBeStatic") // A jqwik group is an inner class.
class TensorUnfoldingTest {
    private static Planted harmonic(int degree, int dimension, int rows, long seed) {
        Gegenbauer sphere = new Gegenbauer(dimension);
        return Planted.draw(
                (g, radius, random) -> Math.tanh(sphere.value(degree, g[0] / radius)), dimension, rows, seed);
    }

    private static Estimate estimate(String spec, Planted planted) {
        return TestCore.create(new UnfoldingProvider(), spec).estimate(planted.problem(TestCore.get()));
    }

    abstract static class Contract extends EstimatorContract {
        @Override
        protected EstimatorProvider provider() {
            return new UnfoldingProvider();
        }
    }

    @Group
    class DegreeThree extends Contract {
        @Override
        protected Planted easyProblem(long seed) {
            return harmonic(3, 11, 1500, seed);
        }
    }

    @Group
    class DegreeThreeAtRankThree extends Contract {
        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(3, g -> Math.signum(g[0] * g[1] * g[2])), 10, 3000, seed);
        }
    }

    @Group
    class DegreeFourAtRankTwo extends Contract {
        @Override
        protected String spec() {
            return "unfolding:degree=4";
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(2, g -> Math.cos(4 * Math.atan2(g[1], g[0]))), 8, 4000, seed);
        }
    }

    @Example
    void everyDegreeFindsItsOwnHarmonic() {
        for (int degree = 3; degree <= Unfolding.MAX_DEGREE; degree++) {
            Planted planted = harmonic(degree, 4, 2000, degree);
            assertThat(planted.overlap(estimate("unfolding:degree=" + degree, planted)))
                    .as("degree %d", degree)
                    .isGreaterThan(0.95);
        }
    }

    @Example
    void theRouteDoesNotChangeTheAnswer() {
        Planted planted = harmonic(5, 6, 900, 1);
        Subspace byPairs =
                estimate("unfolding:degree=5,split=1,route=pairs", planted).subspace();
        for (String route : List.of("packed", "matrix-free")) {
            Estimate estimate = estimate("unfolding:degree=5,split=1,route=" + route, planted);
            assertThat(estimate.notes()).singleElement().asString().contains(route);
            assertThat(TestCore.get().algebra().overlap(byPairs, estimate.subspace()))
                    .isCloseTo(1, within(1e-6));
        }
    }

    @Example
    void theOptionsChooseTheForm() {
        Planted planted = harmonic(4, 5, 300, 2);
        Map.of(
                        "degree=4", "balanced 2 x 2",
                        "degree=5", "diagonal-free 2 x 3",
                        "degree=4,diagonal=removed", "diagonal-free 1 x 3",
                        "degree=6,split=2", "diagonal-free 2 x 4",
                        "degree=3,diagonal=kept", "1 x 2 unfolding with its diagonal")
                .forEach((options, form) -> assertThat(
                                estimate("unfolding:" + options, planted).notes())
                        .singleElement()
                        .asString()
                        .contains(form));
    }

    @Example
    void aFormThatCannotFitIsAvoidedOrRefusedWithItsSize() {
        Planted wide = harmonic(8, 200, 300, 3);
        assertThat(estimate("unfolding:degree=8", wide).notes())
                .singleElement()
                .asString()
                .contains("1 x 7", "pair sums");
        assertThatThrownBy(() -> estimate("unfolding:degree=8,split=4", wide))
                .isInstanceOf(BadInputException.class)
                .hasMessageFindingMatch("needs about [\\d.]+ [GTP]B");
    }

    @Example
    void contradictoryOptionsAreRefused() {
        assertThatThrownBy(() -> TestCore.create(new UnfoldingProvider(), "unfolding:degree=5,split=3"))
                .hasMessageContaining("at most 2");
        assertThatThrownBy(() -> TestCore.create(new UnfoldingProvider(), "unfolding:degree=5,split=2,route=pairs"))
                .hasMessageContaining("split=1");
    }
}
