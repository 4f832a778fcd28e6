package io.zonal.estimators.spectral.inverse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Problem;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.Group;

@SuppressWarnings("ClassCanBeStatic") // A jqwik group must be an inner class.
class ClassicalTest {
    abstract static class OnASlope extends EstimatorContract {
        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw((g, radius, random) -> Math.exp(g[0]) + 0.1 * random.nextGaussian(), 6, 1500, seed);
        }
    }

    @Group
    class Sir extends OnASlope {
        @Override
        protected EstimatorProvider provider() {
            return new Classical.Sir();
        }
    }

    @Group
    class Save extends OnASlope {
        @Override
        protected EstimatorProvider provider() {
            return new Classical.Save();
        }
    }

    @Group
    class Directional extends OnASlope {
        @Override
        protected EstimatorProvider provider() {
            return new Classical.Directional();
        }
    }

    @Group
    class ResponseConditional extends OnASlope {
        @Override
        protected EstimatorProvider provider() {
            return new Classical.ResponseConditional();
        }
    }

    @Group
    class Phd extends OnASlope {
        @Override
        protected EstimatorProvider provider() {
            return new Classical.Phd();
        }
    }

    private static Estimate fit(EstimatorProvider provider, String spec, Problem problem) {
        return TestCore.create(provider, spec).estimate(problem);
    }

    /** The mean squared correlations of the two directions with the true plane, as Li (1991) reports them. */
    @Example
    void sirReproducesThePublishedSimulations() {
        assertThat(liSimulation(g -> g[0] * (g[0] + g[1] + 1)))
                .containsExactly(new double[] {0.93, 0.80}, within(0.03));
        assertThat(liSimulation(g -> g[0] / (0.5 + (g[1] + 1.5) * (g[1] + 1.5))))
                .containsExactly(new double[] {0.96, 0.89}, within(0.03));
    }

    private static double[] liSimulation(ToDoubleFunction<double[]> mean) {
        int runs = 300;
        double[] squares = new double[2];
        RandomGenerator random = new SplittableRandom(1991);
        for (int run = 0; run < runs; run++) {
            double[][] x = Matrix.of(400, 10, (i, j) -> random.nextGaussian()).toArray();
            double[] y = Arrays.stream(x)
                    .mapToDouble(row -> mean.applyAsDouble(row) + 0.5 * random.nextGaussian())
                    .toArray();
            Matrix found = fit(
                            new Classical.Sir(),
                            "sir:slices=10",
                            Problem.of(TestCore.samples(TestCore.get(), x, y)).withRank(2))
                    .directions();
            Arrays.setAll(
                    squares,
                    k -> squares[k]
                            + Math.pow(Math.hypot(found.get(k, 0), found.get(k, 1)) / Vectors.norm(found.row(k)), 2)
                                    / runs);
        }
        return squares;
    }

    /** The definition of Li and Wang: the mean over two independent labels of {@code (2 I - E[(z - z')(z - z')'])^2}. */
    @Example
    void directionalRegressionEqualsItsDefinitionOverPairs() {
        Planted rows = Planted.draw(Planted.link(2, g -> Math.signum(g[0]) + (Math.abs(g[1]) > 1 ? 1 : 0)), 3, 80, 1);
        Problem problem = rows.problem(TestCore.get());
        Matrix z = Matrix.ofRows(rows.x())
                .times(Whitened.of(problem.samples(), new double[0], false, TestCore.get())
                        .whitener()
                        .transpose());
        double[] y = rows.y();
        Collection<List<Integer>> classes = IntStream.range(0, y.length)
                .boxed()
                .collect(Collectors.groupingBy(i -> y[i]))
                .values();
        Matrix sum = Matrix.identity(3).times(0);
        for (List<Integer> first : classes) {
            for (List<Integer> second : classes) {
                double pairs = (double) first.size() * second.size();
                Matrix gap = Matrix.of(
                                3,
                                3,
                                (p, q) -> first.stream()
                                                .flatMapToDouble(i -> second.stream()
                                                        .mapToDouble(j -> (z.get(i, p) - z.get(j, p))
                                                                * (z.get(i, q) - z.get(j, q))))
                                                .sum()
                                        / pairs)
                        .plusDiagonal(-2);
                sum = sum.plus(gap.times(gap).times(pairs / (80 * 80)));
            }
        }
        assertThat(fit(new Classical.Directional(), "directional", problem).eigenvalues())
                .containsExactly(TestCore.get().algebra().eigen(sum).values(), within(1e-9));
    }

    @Example
    void onSkewedPredictorsTheDefaultTestKeepsItsLevel() {
        RandomGenerator random = new SplittableRandom(2);
        int[] rejected = new int[2];
        for (int run = 0; run < 40; run++) {
            double[][] x =
                    Matrix.of(120, 3, (i, j) -> Math.exp(random.nextGaussian())).toArray();
            Problem noise = Problem.of(TestCore.samples(TestCore.get(), x, Vectors.gaussian(120, random)))
                    .withSeed(run);
            rejected[0] +=
                    fit(new Classical.Save(), "save", noise).rankTests().get(0).pValue() <= 0.05 ? 1 : 0;
            rejected[1] += fit(new Classical.Save(), "save:test=asymptotic", noise)
                                    .rankTests()
                                    .get(0)
                                    .pValue()
                            <= 0.05
                    ? 1
                    : 0;
        }
        assertThat(rejected[0]).isLessThanOrEqualTo(6);
        assertThat(rejected[1]).isGreaterThan(20);
    }

    @Example
    void thePermutationTestFindsTheRank() {
        Planted rows = Planted.draw(Planted.link(2, g -> g[0] * g[1]), 5, 500, 3);
        assertThat(fit(new Classical.Save(), "save:test=permutation", rows.problem(TestCore.get()))
                        .rankTests()
                        .subList(0, 3))
                .extracting(test -> test.pValue() < 0.01)
                .containsExactly(true, true, false);
    }
}
