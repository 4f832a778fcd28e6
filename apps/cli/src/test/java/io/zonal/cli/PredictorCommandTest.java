package io.zonal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The predictor's flags, keys and file format. */
class PredictorCommandTest {

    @TempDir
    Path folder;

    /** The target is a product of a wave in one column, and a trend in the other. */
    private Path table() throws IOException {
        RandomGenerator random = new SplittableRandom(1);
        return Files.writeString(
                folder.resolve("rows.csv"),
                Stream.generate(() -> Vectors.gaussian(3, random))
                        .limit(300)
                        .map(g ->
                                Math.exp(g[0]) + "," + g[1] + "," + Math.exp(Math.sin(2 * g[0]) + g[1] / 2 + g[2] / 10))
                        .collect(joining("\n", "dose,age,cost\n", "\n")));
    }

    @Tag("slow")
    @Test
    void theOutputNamesTheFamilyTheCurvesAndTheBaseline() throws IOException {
        JsonNode fit = Run.of("fit", table(), "--family", "gamma", "--rank", 1, "--json")
                .json();

        assertThat(fit.get("family").asString()).isEqualTo("gamma");
        assertThat(fit.get("curvedColumns").valueStream().map(JsonNode::asString))
                .contains("dose");
        assertThat(fit.at("/heldOut/rmse").asDouble())
                .isPositive()
                .isLessThan(fit.at("/heldOut/linear/rmse").asDouble() / 2);
        assertThat(Run.of("fit", table(), "--family", "gamma", "--rank", 1, "--details")
                        .out())
                .contains("dose (curved)", "gamma family", "the linear model has");
    }

    @Test
    void curvesCanBeForbiddenOrGivenToANamedEstimator() throws IOException {
        assertThat(Run.of("fit", table(), "--curves", "off", "--json").json().get("curvedColumns"))
                .isEmpty();
        assertThat(Run.of("fit", table(), "--estimator", "linear", "--curves", "on", "--json")
                        .json()
                        .get("curvedColumns"))
                .isNotEmpty();
    }

    @Test
    void aFamilyThatDoesNotSuitIsRefusedWithItsFlag() throws IOException {
        Run.of("fit", table(), "--estimator", "linear", "--family", "binomial")
                .assertRefused("two classes", "--family");
    }
}
