package io.zonal.runner.plugins;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.data.Reducer;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Shell;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.Transformed;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.InputLawContract;
import io.zonal.testkit.LinkContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TransformationContract;
import io.zonal.toolkit.plugin.AbstractPlugin;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongConsumer;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** Each clause of each contract can fail. */
class ContractFailuresTest {
    private static final class Broken<T> extends AbstractPlugin<T> {
        private final T instance;

        Broken(T instance) {
            super("broken", "Broken\non purpose", Option.integer("idle", "does nothing", 1, 0, 9));
            this.instance = instance;
        }

        @Override
        public Traits traits() {
            return Traits.of(Trait.EQUIVARIANT, Trait.REFINER, Trait.CHOOSES_RANK);
        }

        @Override
        public T create(Options options) {
            return instance;
        }
    }

    private static Planted slope(long seed) {
        return Planted.draw(Planted.link(1, g -> g[0]), 12, 200, seed);
    }

    private static EstimatorContract contractOf(Estimator estimator) {
        return new EstimatorContract() {
            @Override
            protected Plugin<Estimator> provider() {
                return new Broken<>(estimator);
            }

            @Override
            protected Planted easyProblem(long seed) {
                return slope(seed);
            }
        };
    }

    private static LinkContract linkContract(Link link) {
        return new LinkContract() {
            @Override
            protected Plugin<Link> provider() {
                return new Broken<>(link);
            }
        };
    }

    private static InputLawContract lawContract(InputLaw law) {
        return new InputLawContract() {
            @Override
            protected Plugin<InputLaw> provider() {
                return new Broken<>(law);
            }
        };
    }

    private static TransformationContract labelContract(Transformation transformation) {
        return new TransformationContract() {
            @Override
            protected Plugin<Transformation> provider() {
                return new Broken<>(transformation);
            }

            @Override
            protected Planted easyProblem(long seed) {
                return slope(seed);
            }

            @Override
            protected int degree() {
                return 1;
            }
        };
    }

    private static void assertBreaks(LongConsumer clause, String message) {
        assertThatThrownBy(() -> clause.accept(1))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(message);
    }

    private static Estimate axis(int index) {
        return Estimate.of(Subspace.spanning(Matrix.identity(12).row(index)));
    }

    @Test
    void aFixedAnswerNeitherSolvesNorRotates() {
        EstimatorContract contract = contractOf(problem -> axis(0));
        assertThatThrownBy(contract::describesItself).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> contract.solvesAnEasyProblem(1)).isInstanceOf(AssertionError.class);
        assertThatThrownBy(() -> contract.rotatesWithItsInputs(1)).isInstanceOf(AssertionError.class);
    }

    @Test
    void hiddenStateDoesNotRepeat() {
        AtomicInteger calls = new AtomicInteger();
        assertThatThrownBy(() ->
                        contractOf(problem -> axis(calls.getAndIncrement())).repeatsItselfOnAnyNumberOfThreads(1))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void readingTheFirstRowDependsOnOrder() {
        Estimator firstRow = problem -> Estimate.of(Subspace.spanning(problem.samples()
                .accumulate(Reducer.summing(
                        12, (sums, block, kernels) -> Arrays.setAll(sums, j -> block.direction(0, j))))));
        assertThatThrownBy(() -> contractOf(firstRow).ignoresRowOrder(1)).isInstanceOf(AssertionError.class);
    }

    @Test
    void aBlockFunctionMustBeSerializable() {
        Estimator local = problem -> Estimate.of(Subspace.spanning(
                problem.samples().accumulate(Reducer.summing(12, (sums, block, kernels) -> sums[0] = problem.rank()))));
        assertThatThrownBy(() -> contractOf(local).solvesAnEasyProblem(1)).hasMessageContaining("must be serializable");
    }

    @Test
    void claimsMustHold() {
        assertThatThrownBy(contractOf(problem -> axis(0))::heedsEveryOption).hasMessageContaining("'idle'");
        assertBreaks(contractOf(problem -> Estimate.of(Subspace.none(12)))::findsTheRank, "the rank");
        assertBreaks(contractOf(problem -> Estimate.of(slope(1).truth()))::goesOnFromAStart, "another start");
    }

    /** It says that its noise has the variance 1, and that it is uniform on an interval around the index. */
    private record Misdescribed(double shift, double spread) implements Link {
        @Override
        public double sample(double[] g, double radius, RandomGenerator random) {
            return g[0] + shift + spread * random.nextGaussian();
        }

        @Override
        public Optional<LabelLaw> law(double[] g, double radius) {
            return Optional.of(new LabelLaw() {
                @Override
                public double cumulative(double value) {
                    return 0.5 + (value - g[0]) / Math.sqrt(12);
                }

                @Override
                public double mean() {
                    return g[0];
                }

                @Override
                public double variance() {
                    return 1;
                }
            });
        }
    }

    @Test
    void brokenLinksFail() {
        AtomicInteger calls = new AtomicInteger();
        assertBreaks(linkContract((g, radius, random) -> Math.log(g[0]))::repeatsItselfInACopy, "finite");
        assertBreaks(linkContract((g, radius, random) -> calls.incrementAndGet())::repeatsItselfInACopy, "copy");
        assertBreaks(linkContract((g, radius, random) -> radius)::readsEachIndex, "index 1 matters");
        assertBreaks(linkContract((g, radius, random) -> ++g[0])::readsEachIndex, "after a draw");
        assertBreaks(linkContract(new Misdescribed(1, 1))::drawsFromItsLaw, "the mean");
        assertBreaks(linkContract(new Misdescribed(0, 2))::drawsFromItsLaw, "the variance");
        assertBreaks(linkContract(new Misdescribed(0, 1))::drawsFromItsLaw, "the share");
    }

    private record Corners() implements InputLaw {
        @Override
        public void sample(double[] x, RandomGenerator random) {
            Arrays.setAll(x, j -> random.nextBoolean() ? 1 : -1);
        }

        @Override
        public List<Shell> shells(int dimension) {
            return List.of(new Shell(Math.sqrt(dimension), 1));
        }

        @Override
        public boolean isGaussian() {
            return true;
        }
    }

    @Test
    void brokenInputLawsFail() {
        assertBreaks(lawContract((x, random) -> x[0] = 1)::repeatsItselfInACopy, "finite");
        assertBreaks(lawContract(new Corners())::isSphericalIfItGivesShells, "z^4");
        assertBreaks(lawContract(new Corners())::isGaussianIfItSaysSo, "x^4");
    }

    @Test
    void brokenTransformationsFail() {
        TransformationContract flipped = labelContract((problem, degree) ->
                Transformed.ofPositiveSign(problem.samples().withLabels(1, (y, radius, t) -> t[0] = -9 * y[0])));
        assertBreaks(flipped::relabelsEveryRowAtUnitScale, "mean square");
        assertBreaks(flipped::keepsTheSignal, "score");
        TransformationContract byFirstRow = labelContract((problem, degree) -> {
            double first = problem.samples()
                    .accumulate(Reducer.summing(1, (sums, block, kernels) -> sums[0] = block.radius(0)))[0];
            return Transformed.ofUnknownSign(problem.samples().withLabels(1, (y, radius, t) -> t[0] = y[0] / first));
        });
        assertBreaks(byFirstRow::ignoresRowOrderAndThreads, "");
    }
}
