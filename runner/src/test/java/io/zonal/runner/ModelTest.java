package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.BadInputException;
import io.zonal.api.Vectors;
import io.zonal.api.data.Table;
import io.zonal.testkit.Planted;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelTest {
    private static final Zonal ZONAL = Zonal.create();
    private static final FitOptions SIR = FitOptions.defaults().withEstimator("sir+refine");
    private static final Planted ROWS =
            Planted.draw((g, radius, random) -> Math.exp(g[0] / 2) + 0.1 * random.nextGaussian(), 3, 1500, 1);
    private static final Model MODEL =
            ZONAL.fit(Table.of(shifted(ROWS.x()), ROWS.y()), SIR).model();

    private final double[][] fresh =
            Planted.draw(Planted.link(1, g -> 0), 3, 200, 2).x();

    @AfterAll
    static void close() {
        ZONAL.close();
    }

    private static double[][] shifted(double[][] x) {
        return Arrays.stream(x)
                .map(row -> new double[] {1e6 + row[0], 50 * row[1], row[1] + row[2]})
                .toArray(double[][]::new);
    }

    private static double index(double[] row) {
        return Vectors.dot(ROWS.truth().direction(0), row);
    }

    @Test
    void predictsTheMeanOfNewRows() {
        double[][] raw = shifted(fresh);
        assertThat(IntStream.range(0, raw.length)
                        .mapToDouble(i -> Math.abs(MODEL.predict(raw[i]) - Math.exp(index(fresh[i]) / 2)))
                        .average()
                        .orElseThrow())
                .isLessThan(0.02);
        // The link's variance is e^(1/2) - e^(1/4), and that of the noise is 0.01.
        assertThat(MODEL.heldOutQuality().orElseThrow()).isCloseTo(0.3647 / 0.3747, within(0.015));
    }

    @Test
    void classProbabilitiesFollowTheLink() {
        Planted coins = Planted.draw(
                (g, radius, random) -> random.nextDouble() < 1 / (1 + Math.exp(-2 * g[0])) ? 1 : 0, 3, 4000, 1);
        Model model = ZONAL.fit(
                        Table.of(
                                coins.x(),
                                Arrays.stream(coins.y())
                                        .mapToObj(y -> y > 0 ? "yes" : "no")
                                        .toArray(String[]::new)),
                        SIR)
                .model();
        assertThat(Arrays.stream(fresh)
                        .mapToDouble(row -> Math.abs(model.probabilities(row)[1] - 1 / (1 + Math.exp(-2 * index(row)))))
                        .average()
                        .orElseThrow())
                .isLessThan(0.03);
        assertThat(model.classify(coins.truth().direction(0))).isEqualTo("yes");
        assertThatThrownBy(() -> model.predict(fresh[0])).hasMessageContaining("call classify");
    }

    @Test
    void withoutSignalItPredictsTheMean() {
        Planted noise = Planted.draw((g, radius, random) -> 5 + random.nextGaussian(), 3, 200, 1);
        Model model =
                Model.fromJson(ZONAL.fit(Table.of(noise.x(), noise.y())).model().toJson());
        assertThat(model.rank()).isZero();
        assertThat(model.predict(fresh[0]))
                .isCloseTo(Arrays.stream(noise.y()).average().orElseThrow(), within(1e-4));
    }

    @Test
    void predictsTheSameBitsAfterLoading(@TempDir Path folder) throws IOException {
        MODEL.save(folder.resolve("model.json"));
        Model loaded = Model.load(folder.resolve("model.json"));
        for (double[] row : shifted(fresh)) {
            assertThat(loaded.predict(row)).isEqualTo(MODEL.predict(row));
            assertThat(loaded.project(row)).isEqualTo(MODEL.project(row));
        }
        assertThat(folder.toFile().list()).containsExactly("model.json");
    }

    @Test
    void reformattingIsNoEdit() {
        assertThat(Model.fromJson(MODEL.toJson().replace("\n", "\r\n\t")).toJson())
                .isEqualTo(MODEL.toJson());
    }

    @Test
    void aFileThatWasCutChangedOrIsNewerIsRefused() {
        String json = MODEL.toJson();
        for (int length = 1; length < json.length() - 2; length += 37) {
            assertRefused(json.substring(0, length), "cut short");
        }
        assertRefused(json.replace("\"x2\"", "\"x9\""), "edited");
        assertRefused(json.replaceFirst("0\\.", "1."), "edited");
        assertRefused(json.replace("\"version\" : 4", "\"version\" : 5"), "newer Zonal");
        assertRefused("[1]", "not a Zonal model");
        assertRefused("", "not a Zonal model");
    }

    private static void assertRefused(String json, String cause) {
        assertThatThrownBy(() -> Model.fromJson(json))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    /** The fixture was fitted to y = x1 + 2 x2, without noise. */
    @Test
    void formatVersionOneOpens() throws IOException {
        Model model = Model.load(Path.of("src/test/resources/model-v1.json"));
        assertThat(model.features()).containsExactly("x1", "x2");
        assertThat(model.predict(new double[] {0.25, 0.5})).isCloseTo(1.25, within(0.01));
    }
}
