package io.zonal.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;

class ResidualEnergyTest {
    private final Core core = TestCore.get();

    private List<String> warnings(ToDoubleFunction<double[]> ofSecond) {
        Planted planted = Planted.draw(Planted.link(2, g -> g[0] + ofSecond.applyAsDouble(g)), 8, 4000, 1);
        List<String> warnings = new ArrayList<>();
        ResidualEnergy.check(
                planted.problem(core).withRank(1).withWarningsTo(warnings::add),
                Subspace.spanning(planted.truth().basis().firstRows(1)),
                core);
        return warnings;
    }

    @Test
    void aDirectionThatWasLeftOutShowsAtItsDegree() {
        assertThat(warnings(g -> g[1] * g[1])).singleElement().asString().contains("degree 2");
    }

    @Test
    void aBendAlongTheKnownDirectionLeavesNothing() {
        assertThat(warnings(g -> Math.sin(g[0]))).isEmpty();
    }
}
