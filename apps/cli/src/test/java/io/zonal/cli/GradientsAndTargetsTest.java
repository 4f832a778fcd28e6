package io.zonal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Tables with columns of gradients, or with several targets. */
class GradientsAndTargetsTest {
    @TempDir
    Path folder;

    /** Writes Gaussian columns a to d, of which b is in units of 1/100, and then some functions of them. */
    private Path table(int rows, String header, Function<double[], List<Object>> further) throws IOException {
        RandomGenerator random = new SplittableRandom(1);
        List<String> lines = new ArrayList<>(List.of("a,b,c,d," + header));
        for (int i = 0; i < rows; i++) {
            double[] x = Vectors.gaussian(4, random);
            x[1] *= 100;
            lines.add(Stream.concat(Arrays.stream(x).boxed(), further.apply(x).stream())
                    .map(String::valueOf)
                    .collect(Collectors.joining(",")));
        }
        return Files.write(folder.resolve("rows.csv"), lines);
    }

    /** The target is sin(a + b / 100). */
    private Path withGradients() throws IOException {
        return table(
                12,
                "y,d_a,d_b,d_c,d_d",
                x -> List.of(
                        Math.sin(x[0] + x[1] / 100),
                        Math.cos(x[0] + x[1] / 100),
                        Math.cos(x[0] + x[1] / 100) / 100,
                        0,
                        0));
    }

    private Path withTargets() throws IOException {
        RandomGenerator noise = new SplittableRandom(2);
        return table(
                300,
                "size,kind",
                x -> List.of(x[0] + noise.nextGaussian() / 10, x[2] + noise.nextGaussian() / 4 > 0 ? "yes" : "no"));
    }

    @Test
    void gradientsGiveTheRankAndTheDirectionInRawUnits() throws IOException {
        JsonNode fit =
                Run.of("fit", withGradients(), "--gradients", "d_", "--json").json();

        assertThat(fit.get("target").asString()).isEqualTo("y");
        assertThat(fit.get("rank").asInt()).isEqualTo(1);
        assertThat(Run.numbers(fit.get("directions").get(0)))
                .containsExactly(Vectors.unit(new double[] {1, 0.01, 0, 0}), within(1e-6));
    }

    @Test
    void aPrefixWithoutColumnsIsRefusedAndAnEstimatorThatIgnoresThemWarns() throws IOException {
        Run.of("fit", withGradients(), "--target", "y", "--gradients", "g_").assertRefused("g_");
        Run.of("fit", withGradients(), "--target", "y", "--estimator", "active-subspace")
                .assertRefused("--gradients");
        assertThat(Run.of("fit", withGradients(), "--gradients", "d_", "--estimator", "linear")
                        .err())
                .contains("does not use the gradients");
    }

    @Test
    void targetsShareDirectionsAndEachGetsAPrediction() throws IOException {
        Path table = withTargets();
        Path model = folder.resolve("model.json");

        JsonNode fit = Run.of("fit", table, "--target", "size,kind", "--model", model, "--json")
                .json();

        assertThat(fit.get("features").valueStream().map(JsonNode::asString)).containsExactly("a", "b", "c", "d");
        assertThat(fit.get("rank").asInt()).isEqualTo(2);
        assertThat(fit.get("warnings")).isEmpty();
        for (JsonNode direction : fit.get("standardisedDirections")) {
            assertThat(Math.hypot(direction.get(0).asDouble(), direction.get(2).asDouble()))
                    .isGreaterThan(0.99);
        }
        assertThat(Run.of("predict", model, table).out().lines().findFirst())
                .contains("prediction(size),prediction(kind),p(kind=no),p(kind=yes)");
        JsonNode scores = Run.of("score", model, table, "--json").json().get("targets");
        assertThat(scores.get(0).get("r2").asDouble()).isGreaterThan(0.98);
        assertThat(scores.get(1).get("accuracy").asDouble()).isGreaterThan(0.88);
    }

    @Test
    void aTargetWhoseNameHasACommaIsOneTarget() throws IOException {
        Path table = table(50, "\"size, cm\"", x -> List.of(x[0]));

        assertThat(Run.of("fit", table, "--target", "size, cm", "--estimator", "linear", "--json")
                        .json()
                        .get("target")
                        .asString())
                .isEqualTo("size, cm");
    }

    @Test
    void whatServesOneTargetIsRefusedForSeveral() throws IOException {
        Run.of("fit", withTargets(), "--target", "size,kind", "--bootstrap", 10).assertRefused("one target");
        Run.of("fit", withTargets(), "--target", "size,weight").assertRefused("weight");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--estimator=linear", "--estimator=linear --rank=2", "--estimator=sir --rank=2"})
    void aNamedEstimatorLosesNoTarget(String flags) throws IOException {
        JsonNode fit = Run.of(Stream.concat(
                                Stream.of("fit", withTargets(), "--target", "size,kind", "--json"),
                                Arrays.stream(flags.split(" ")))
                        .toArray())
                .json();

        assertThat(fit.get("rank").asInt()).isEqualTo(2);
        for (JsonNode direction : fit.get("standardisedDirections")) {
            assertThat(Math.hypot(direction.get(0).asDouble(), direction.get(2).asDouble()))
                    .isGreaterThan(0.98);
        }
    }

    @Test
    void gradientsOfRowsThatDoNotCountSetNoDirection() throws IOException {
        Path table = table(
                60,
                "w,d_a,d_b,d_c,d_d,y",
                x -> x[3] > 1
                        ? List.of(1, 0, 0, 0, 1000, "")
                        : x[3] < -1 ? List.of(0, 0, 0, 1000, 0, 5) : List.of(2, 1, 0, 0, 0, x[0]));

        JsonNode directions = Run.of("fit", table, "--gradients", "d_", "--weights", "w", "--json")
                .json()
                .get("directions");

        assertThat(directions).hasSize(1);
        assertThat(Run.numbers(directions.get(0))).containsExactly(new double[] {1, 0, 0, 0}, within(1e-9));
    }

    @Test
    void aCodeAmongTheGradientsIsNamed() throws IOException {
        Path table = withGradients();
        Files.writeString(
                table, "0,0,0,0,0,1,0.01,0,0\n".repeat(20) + "0,0,0,0,0,1,0.01,-999,0\n", StandardOpenOption.APPEND);

        assertThat(Run.of("fit", table, "--gradients", "d_").err()).contains("-999 outweighs all others in 'd_c'");
        assertThat(Run.of("fit", table, "--gradients", "d_", "--na-values=-999", "--json")
                        .json()
                        .get("rank")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void gradientsCanFillTheWholeSpace() throws IOException {
        Path table = table(
                100,
                "d_a,d_b,d_c,d_d,y",
                x -> List.of(
                        x[0],
                        x[1] / 1e4,
                        x[2],
                        x[3],
                        (x[0] * x[0] + x[1] * x[1] / 1e4 + x[2] * x[2] + x[3] * x[3]) / 2));

        assertThat(Run.of("fit", table, "--gradients", "d_", "--json")
                        .json()
                        .get("rank")
                        .asInt())
                .isEqualTo(4);
    }
}
