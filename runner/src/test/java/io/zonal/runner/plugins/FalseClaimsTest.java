package io.zonal.runner.plugins;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.Subspace;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import org.junit.jupiter.api.Test;

/** The contract of an estimator fails one whose traits claim too much. */
class FalseClaimsTest {
    /** It ignores the weights, and returns one direction whatever the rank. */
    private static EstimatorContract contractOf(Traits traits) {
        Estimator plain = problem -> {
            Subsample rows = problem.samples().subsample(10_000, 0);
            return Estimate.of(Subspace.spanning(rows.labels().transpose().times(rows.inputs())));
        };
        return new EstimatorContract() {
            @Override
            protected Plugin<Estimator> provider() {
                return new CoreEstimatorProvider("plain", "the mean of y x", traits) {
                    @Override
                    public Estimator create(Options options) {
                        return plain;
                    }
                };
            }

            @Override
            protected Planted easyProblem(long seed) {
                return Planted.draw(Planted.link(1, g -> g[0]), 10, 1000, seed);
            }
        };
    }

    @Test
    void aFalseClaimOfWeightsOrOfARankFails() {
        EstimatorContract claiming = contractOf(Traits.of(Trait.TAKES_WEIGHTS));
        claiming.solvesAnEasyProblem(1);
        assertThatThrownBy(() -> claiming.countsRowsByTheirWeights(1)).hasMessageContaining("the overlap");
        assertThatThrownBy(() -> claiming.reachesTheRankThatItClaims(1)).hasMessageContaining("the rank");
    }
}
