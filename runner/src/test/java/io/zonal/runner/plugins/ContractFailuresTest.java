package io.zonal.runner.plugins;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.data.Reducer;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.toolkit.AbstractPlugin;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Each clause of the estimator contract can fail. */
class ContractFailuresTest {
    private static final class Broken extends AbstractPlugin<Estimator> implements EstimatorProvider {
        private final Estimator estimator;

        Broken(Estimator estimator) {
            super("Not A Name", "broken on purpose");
            this.estimator = estimator;
        }

        @Override
        public Traits traits() {
            return Traits.of(Trait.EQUIVARIANT);
        }

        @Override
        public Estimator create(Options options) {
            return estimator;
        }
    }

    private static EstimatorContract contractOf(Estimator estimator) {
        return new EstimatorContract() {
            @Override
            protected EstimatorProvider provider() {
                return new Broken(estimator);
            }

            @Override
            protected Planted easyProblem(long seed) {
                return Planted.draw(Planted.link(1, g -> g[0]), 12, 200, seed);
            }
        };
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
}
