package io.zonal.validation.directions;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Subspace;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import org.junit.jupiter.api.Test;

class HeldOutTest {
    @Test
    void seesADirectionThatMovesOnlyTheNoiseAndNoOther() {
        Planted planted = Planted.draw((g, radius, random) -> Math.exp(g[0]) * random.nextGaussian(), 4, 4000, 1);
        HeldOut scorer = new HeldOut(planted.problem(TestCore.get()), 0, TestCore.get());
        Subspace other = Subspace.spanning(planted.truth().complement().direction(0));
        assertThat(scorer.score(planted.truth()).evidence()).isGreaterThan(HeldOut.CONVINCING);
        assertThat(scorer.score(other).evidence()).isLessThan(HeldOut.CONVINCING);
    }
}
