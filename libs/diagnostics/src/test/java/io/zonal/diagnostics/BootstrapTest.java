package io.zonal.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BootstrapTest {
    private final Core core = TestCore.get();
    private final Estimator firstMoment =
            problem -> Estimate.of(Subspace.spanning(core.moments().first(problem.samples())));

    /**
     * For {@code y = g + eps}, each entry of the mean of {@code y x} across the true direction has the variance {@code E[y^2] / m = 2 / m}.
     * That direction has length 1, so a loading has that variance too, less its own share along the direction.
     */
    @Test
    void theStandardErrorsAreThoseOfTheFirstMoment() {
        Planted planted = Planted.draw((g, radius, random) -> g[0] + random.nextGaussian(), 5, 4000, 1);
        Problem problem = planted.problem(core);

        Matrix errors = new Bootstrap(firstMoment, problem, false, core)
                .run(firstMoment.estimate(problem).directions(), 400)
                .orElseThrow()
                .standardErrors(same -> same);

        for (int j = 0; j < 5; j++) {
            double across = 1 - Math.pow(planted.truth().direction(0)[j], 2);
            assertThat(errors.get(0, j)).isCloseTo(Math.sqrt(2 * across / 4000), withinPercentage(15));
        }
    }

    @Test
    void halvesThatAreAllRefusedGiveAWarningAndNoIntervals() {
        List<String> warnings = new ArrayList<>();
        Planted planted = Planted.draw(Planted.link(1, g -> g[0]), 3, 100, 1);
        Estimator refusing = problem -> {
            throw new BadInputException("too few rows");
        };

        assertThat(new Bootstrap(refusing, planted.problem(core).withWarningsTo(warnings::add), false, core)
                        .run(planted.truth().basis(), 10))
                .isEmpty();
        assertThat(warnings).singleElement().asString().contains("10 of 10", "no intervals");
    }
}
