package io.zonal.estimators.spectral;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Hermite;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;
import net.jqwik.api.Example;
import net.jqwik.api.Group;

@SuppressWarnings("ClassCanBeStatic") // A jqwik group must be an inner class.
class SurveyTest {
    abstract static class OnARamp extends EstimatorContract {
        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(1, g -> Math.max(0, g[0])), 6, 1000, seed);
        }
    }

    @Group
    class Sparse extends OnARamp {
        @Override
        protected EstimatorProvider provider() {
            return new SparseLinear.Provider();
        }
    }

    @Group
    class Scores extends OnARamp {
        @Override
        protected EstimatorProvider provider() {
            return new Stein.Provider();
        }
    }

    @Group
    class Iteration extends OnARamp {
        @Override
        protected EstimatorProvider provider() {
            return new GradientIteration.Provider();
        }

        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(1, g -> Hermite.value(2, g[0])), 6, 1500, seed);
        }
    }

    @Example
    void theIterationFollowsTheGradientOfTheCorrelation() {
        Planted planted = Planted.draw(Planted.link(1, g -> Math.sin(g[0])), 4, 200, 1);
        Matrix x = Matrix.ofRows(planted.x());
        double[] w = planted.roughly().direction(0);
        double[] gradient = new GradientIteration(
                        Optional.empty(), 1, 1, TestCore.get().moments())
                .gradients(planted.problem(TestCore.get()).samples(), 3, Matrix.ofRows(w))
                .row(0);
        for (int j = 0; j < w.length; j++) {
            double difference = 0;
            for (int sign : new int[] {1, -1}) {
                double[] moved = w.clone();
                moved[j] += sign * 1e-5;
                difference += sign
                        * Vectors.dot(
                                planted.y(),
                                Arrays.stream(x.times(moved))
                                        .map(t -> Hermite.value(3, t))
                                        .toArray())
                        / x.rows();
            }
            assertThat(gradient[j]).isCloseTo(difference / 2e-5, within(1e-5));
        }
    }

    @Example
    void theSparseDirectionBeatsEveryOtherWithinTheConstraints() {
        Planted planted = Planted.draw(Planted.link(1, g -> g[0]), 8, 100, 1);
        double[] mean = Matrix.ofRows(planted.x()).transpose().times(LeastSquares.centred(planted.y()));
        double[] u = TestCore.create(new SparseLinear.Provider(), "sparse-linear:sparsity=2")
                .estimate(planted.problem(TestCore.get()))
                .subspace()
                .direction(0);
        assertThat(Arrays.stream(u).map(Math::abs).sum()).isCloseTo(Math.sqrt(2), within(1e-6));
        RandomGenerator random = Seeds.generator(1, "rivals");
        for (int k = 0; k < 2000; k++) {
            double[] v = Vectors.scaled(0.02, Vectors.gaussian(8, random));
            Vectors.addScaled(v, 1, u);
            double excess =
                    Math.max(Vectors.norm(v), Arrays.stream(v).map(Math::abs).sum() / Math.sqrt(2));
            assertThat(Vectors.dot(v, mean) / excess).isLessThan(Vectors.dot(u, mean));
        }
    }
}
