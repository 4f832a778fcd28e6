package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class KnownLinkTest {
    private static final Zonal ZONAL = Zonal.create();

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sign-pattern:k=3 | gaussian   | 128 | 5800  | spectral:degree=1+boost:degree=3 | optimal      | 0.95
            sign-pattern:k=4 | gaussian   | 64  | 33000 | spectral:degree=2                | optimal      | 0.9
            sign-pattern:k=4 | gaussian   | 64  | 33000 | spectral:degree=2                | hermite      | 0.9
            sign-pattern:k=4 | gaussian   | 64  | 33000 | partial-trace                    | optimal      | 0.9
            sign-pattern:k=3 | normalized | 32  | 70000 | sgd:degree=3                     | optimal      | 0.9
            sign-pattern:k=3 | normalized | 32  | 70000 | hermite-sgd                      | optimal      | 0.9
            sign-pattern:k=3 | gaussian   | 32  | 20000 | smoothed-sgd                     | optimal      | 0.9
            sign-pattern:k=3 | normalized | 40  | 3000  | unfolding:tensor=off-diagonal    | optimal      | 0.9
            hermite:k=3      | gaussian   | 20  | 9000  | spectral:degree=1+boost          | csq          | 0.9
            phase-retrieval  | gaussian   | 200 | 1000  | spectral:degree=2                | proportional | 0.95
            sign-pattern:k=4 | normalized | 20  | 3000  | auto                             | optimal      | 0.95
            phase-retrieval  | gaussian   | 200 | 400   | auto                             |              | 0.99
            staircase        | gaussian   | 50  | 1000  | auto                             |              | 0.99
            committee        | gaussian   | 10  | 1000  | amp                              |              | 0.995
            convex-body      | gaussian   | 20  | 1500  | amp                              |              | 0.998
            staircase        | gaussian   | 10  | 40000 | spectral:degree=1                |              | 0.8
            sign-pattern:k=4 | normalized | 5   | 50000 | sgd:degree=4                     |              | 0.95
            radial           | sphere     | 20  | 2000  | auto                             | optimal      | 0.95
            parity           | gaussian   | 20  | 3000  | auto                             | optimal      | 0.95
            """)
    void recovers(
            String link,
            String inputs,
            int dimension,
            int rows,
            String estimator,
            String transformation,
            double target) {
        Simulation data = ZONAL.simulate(link, inputs, dimension, rows, 0);
        FitOptions options =
                FitOptions.defaults().withLink(link).withEstimator(estimator).withModel(false);
        Fit fit = ZONAL.fit(data, transformation == null ? options : options.withTransformation(transformation));
        assertThat(fit.rank()).isEqualTo(data.directions().rows());
        assertThat(ZONAL.overlap(data.directions(), fit.directions())).isGreaterThan(target);
        assertThat(fit.notes()).anyMatch(note -> note.contains("on " + inputs + " inputs"));
        assertThat(fit.warnings()).isEmpty();
    }

    @Test
    void aDegreeWithoutSignalIsRefused() {
        FitOptions options = FitOptions.defaults().withLink("phase-retrieval").withEstimator("spectral:degree=1");
        for (String transformation : List.of("optimal", "identity")) {
            assertThatThrownBy(() -> ZONAL.fit(
                            ZONAL.simulate("phase-retrieval", "gaussian", 9, 500, 0),
                            options.withTransformation(transformation)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContainingAll("no signal in this link at degree 1", "2, 4, 6");
        }
    }

    @Test
    void aWeakSignalOrAWrongLinkIsPointedOut() {
        Simulation data = ZONAL.simulate("sign-pattern:k=4", "normalized", 64, 5000, 0);
        assertThat(ZONAL.fit(
                                data,
                                FitOptions.defaults()
                                        .withLink("sign-pattern:k=4")
                                        .withEstimator("spectral:degree=2"))
                        .warnings())
                .anyMatch(warning -> warning.contains("degree 2 needs about"));
        assertThat(ZONAL.fit(data, FitOptions.defaults().withLink("sign")).warnings())
                .anyMatch(warning -> warning.contains("the link is not theirs"));
    }

    @ParameterizedTest
    @CsvSource({
        "formula:y=eps, 300, 900, linear, noise",
        "formula:y=eps, 20, 2000, product, noise",
        "formula:y=100*g^2, 20, 2000, phase-retrieval, units",
        "formula:y=g+r^2, 200, 2000, formula:y=g+r^2, radius"
    })
    void aDoubtfulAnswerComesWithAWarning(String truth, int dimension, int rows, String named, String word) {
        assertThat(ZONAL.fit(
                                ZONAL.simulate(truth, "gaussian", dimension, rows, 0),
                                FitOptions.defaults().withLink(named))
                        .warnings())
                .anyMatch(warning -> warning.contains(word));
    }
}
