package io.zonal.estimators.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Problem;
import io.zonal.estimators.gradient.query.QueryGradient;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

@SuppressWarnings("ClassCanBeStatic") // A jqwik group must be an inner class.
class GradientTest {
    abstract static class OnASaddle extends EstimatorContract {
        @Override
        protected Planted easyProblem(long seed) {
            return Planted.draw(Planted.link(2, g -> g[0] * (1 + g[1])), 5, 300, seed);
        }
    }

    @Group
    class LocalLinear extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new GradientProvider.ForOpg();
        }
    }

    @Group
    class NadarayaWatson extends LocalLinear {
        @Override
        protected String spec() {
            return "opg:gradients=nadaraya-watson";
        }
    }

    @Group
    class AverageVariance extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new GradientProvider.ForMave();
        }
    }

    @Group
    class FeatureMachine extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new GradientProvider.ForRfm();
        }
    }

    @Group
    class Refinement extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new GradientProvider.ForRefine();
        }
    }

    @Group
    class Flow extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new TwoTimescale.Provider();
        }
    }

    @Group
    class Filters extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new FilteredPca.Provider();
        }
    }

    @Group
    class Penalty extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new HermitePenalty.Provider();
        }

        @Override
        protected String spec() {
            return "hermite-penalty:features=40,rounds=3";
        }
    }

    @Group
    class Queries extends OnASaddle {
        @Override
        protected EstimatorProvider provider() {
            return new QueryGradient.Provider();
        }

        @Override
        protected String spec() {
            return "query-gradient:points=20";
        }
    }

    @Example
    void theDescentOfAPolynomialIsTheSlopeOfItsLoss() {
        Planted planted = Planted.draw(Planted.link(2, g -> Math.sin(g[0]) + g[0] * g[1]), 6, 400, 1);
        PolynomialLandscape landscape =
                new PolynomialLandscape(planted.problem(TestCore.get()).samples(), 2, 3, 0.01, TestCore.get());
        Matrix basis = planted.roughly().basis();
        Matrix move = planted.roughly().complement().basis().firstRows(2);
        DoubleUnaryOperator loss = h -> landscape
                .at(Subspace.spanning(basis.plus(move.times(h))))
                .link()
                .loss();
        assertThat(-2
                        * landscape
                                .descent(landscape.at(planted.roughly()))
                                .times(move.transpose())
                                .trace())
                .isCloseTo((loss.applyAsDouble(1e-3) - loss.applyAsDouble(-1e-3)) / 2e-3, within(1e-3));
    }

    /** The gradient of {@code 2 He_2(a) + 3 a b} is {@code (sqrt(8) a + 3 b, 3 a)}. */
    @Example
    void theGramMatrixOfDerivativesIsTheirGaussianMean() {
        Matrix gram = HermitePenalty.derivativeGram(List.of(List.of(0, 0), List.of(0, 1)), new double[] {2, 3}, 2);
        assertThat(gram.row(0)).containsExactly(new double[] {17, 3 * Math.sqrt(8)}, within(1e-12));
        assertThat(gram.get(1, 1)).isCloseTo(9, within(1e-12));
    }

    private static double refined(Planted rows, double overlap) {
        Matrix truth = rows.truth().basis();
        Matrix start = truth.times(overlap)
                .plus(rows.truth()
                        .complement()
                        .basis()
                        .firstRows(truth.rows())
                        .times(Math.sqrt(1 - overlap * overlap)));
        return rows.overlap(TestCore.create(new GradientProvider.ForRefine(), "refine")
                .estimate(rows.problem(TestCore.get()).withStart(Subspace.spanning(start))));
    }

    @Property(tries = 5, seed = "1", shrinking = ShrinkingMode.OFF)
    void refineSharpensARoughDirectionOfASignPattern(@ForAll long seed) {
        assertThat(refined(
                        Planted.draw(
                                Planted.link(1, g -> Math.signum(g[0] * (Math.abs(g[0]) - 1.17741))), 50, 2000, seed),
                        0.7))
                .isGreaterThan(0.99);
    }

    @Example
    void refineFindsADirectionThatMovesOnlyTheNoiseInALargeTable() {
        assertThat(refined(
                        Planted.draw((g, radius, random) -> Math.exp(g[0]) * random.nextGaussian(), 8, 30_000, 1), 0.6))
                .isGreaterThan(0.999);
    }

    @Example
    void aSubsampleIsReported() {
        List<String> warnings = new ArrayList<>();
        Problem problem = Planted.draw(Planted.link(1, g -> g[0]), 3, 500, 1).problem(TestCore.get());
        TestCore.create(new GradientProvider.ForOpg(), "opg:rows=100").estimate(problem.withWarningsTo(warnings::add));
        assertThat(warnings).singleElement().asString().contains("100 of 500 rows");
    }
}
