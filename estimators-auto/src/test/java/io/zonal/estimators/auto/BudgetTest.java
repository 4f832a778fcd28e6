package io.zonal.estimators.auto;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Traits;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.chains.ChainStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private final List<Skipped> skipped = new ArrayList<>();
    private final Problem problem = Planted.draw(Planted.link(1, g -> g[0]), 3, 8000, 1)
            .problem(TestCore.get())
            .withProgressTo(step -> {}, skipped::add);
    private final Budget budget = new Budget(problem, problem.samples().subsample(3000, 0));

    private record Costing(double workPerRow) implements Estimator {
        @Override
        public Estimate estimate(Problem problem) {
            throw new AssertionError("the budget runs nothing");
        }

        @Override
        public OptionalDouble work(Problem problem) {
            return OptionalDouble.of(workPerRow * problem.samples().rows());
        }
    }

    private Optional<Problem> pose(double workPerRow, int degree, int rank) {
        ChainStep step = new ChainStep(Spec.parse("costing"), Traits.of(), new Costing(workPerRow));
        return budget.pose(new Candidate("costing", degree, step), rank);
    }

    private long rows(double workPerRow, int degree, int rank) {
        return pose(workPerRow, degree, rank).orElseThrow().samples().rows();
    }

    @Test
    void aCheapCandidateGetsAllRowsAtRankOneAndTheWorkingRowsAbove() {
        assertThat(rows(1, 0, 1)).isEqualTo(8000);
        assertThat(rows(1, 0, 2)).isEqualTo(3000);
    }

    @Test
    void aDearCandidateGetsHalfUnlessItIsHarmonic() {
        assertThat(rows(1e6, 0, 1)).isBetween(3800L, 4200L);
        assertThat(rows(1e6, 3, 1)).isEqualTo(8000);
    }

    @Test
    void oneThatWouldGetTooFewRowsIsSkippedWithTheEffortThatWouldTryIt() {
        assertThat(pose(1e8, 0, 1)).isEmpty();
        assertThat(pose(1e12, 0, 1)).isEmpty();
        assertThat(skipped).extracting(Skipped::enough).containsExactly(Optional.of(Effort.THOROUGH), Optional.empty());
    }
}
