package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PluginRefusalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amp                             | sign-pattern:k=3 |     | the planner tells what suits this link
            sir:sparsity=2,test=permutation | tanh             |     | leave the rank open
            spectral:degree=2               | tanh             | csq | choose a degree at which the link has energy
            """)
    void adviceNamesNoFlagAndNoCommand(String estimator, String link, String transformation, String advice) {
        FitOptions known = FitOptions.defaults().withLink(link).withEstimator(estimator);
        FitOptions options = transformation == null ? known : known.withTransformation(transformation);
        try (Zonal zonal = Zonal.create()) {
            assertThatThrownBy(() -> zonal.fit(zonal.simulate(link, "gaussian", 6, 300, 0), options))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(advice)
                    .hasMessageNotContainingAny("--", "zonal ");
        }
    }
}
