package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonal.api.BadInputException;
import io.zonal.api.Monotone;
import io.zonal.api.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The law goes against both constraints in places, so only the model's form can keep them. */
class MonotoneTest {
    private static final FitOptions HELD = FitOptions.defaults().withMonotone("a:up,b:down");
    private static final double[][] ROWS = MadeUp.rows(800, 1);
    private static final List<Fit> FITS = Stream.of(HELD, HELD.withRank(1), HELD.withRank(3))
            .map(options -> MadeUp.fit(ROWS, MonotoneTest::law, options))
            .toList();

    private static double law(double[] x) {
        return Math.tanh(x[0]) * (1.5 + x[2]) + 0.3 * Math.sin(4 * x[0]) - x[1] + 0.3 * x[1] * x[1] + x[2] * x[2];
    }

    @Property(tries = 2000, seed = "1")
    void noRowBreaksThemInRangeOrOutside(
            @ForAll long seed,
            @ForAll @IntRange(min = -1, max = 4) int reach,
            @ForAll @IntRange(min = 0, max = 1) int column,
            @ForAll boolean hasGap) {
        RandomGenerator random = new SplittableRandom(seed);
        double[] row = Vectors.scaled(Math.pow(4, reach), Vectors.gaussian(3, random));
        row[2] = hasGap ? Double.NaN : row[2];
        double[] moved = row.clone();
        moved[column] += (column == 0 ? 1 : -1) * Math.exp(2 * random.nextGaussian());
        for (Fit fit : FITS) {
            assertThat(fit.model().predict(moved))
                    .isGreaterThanOrEqualTo(fit.model().predict(row) - 1e-9);
        }
    }

    @Example
    void theRestOfTheLawIsLearnedAndTheFileStatesThem() {
        assertThat(FITS.get(0).heldOut().orElseThrow().r2().orElseThrow()).isGreaterThan(0.93);
        assertThat(FITS.get(2).rank()).isEqualTo(3);
        assertThat(Model.fromJson(FITS.get(0).model().toJson()).monotone())
                .isEqualTo(Map.of("a", Monotone.UP, "b", Monotone.DOWN));
    }

    @Example
    void withClassesTheyHoldForThePositiveOne() {
        String[] labels = Arrays.stream(ROWS)
                .map(x -> x[0] + 0.5 * x[1] > 0 ? "bad" : "good")
                .toArray(String[]::new);
        Model model = MadeUp.fit(
                        MadeUp.columns(ROWS).text("y", labels),
                        FitOptions.defaults().withPositive("bad").withMonotone("a", Monotone.UP))
                .model();
        assertThat(model.classes()).containsExactly("good", "bad");
        assertThat(model.probabilities(new double[] {1, 0, 0})[1]).isGreaterThan(0.9);
    }

    @Example
    void whatHasNoWayUpIsRefused() {
        String[] sites =
                IntStream.range(0, ROWS.length).mapToObj(i -> "site" + i % 3).toArray(String[]::new);
        double[] y = Arrays.stream(ROWS).mapToDouble(MonotoneTest::law).toArray();
        Function<FitOptions, Fit> fit =
                options -> MadeUp.fit(MadeUp.columns(ROWS).text("site", sites).numbers("y", y), options);
        assertThatThrownBy(() -> fit.apply(HELD.withMonotone("site:up"))).hasMessageContaining("has levels");
        assertThatThrownBy(() -> fit.apply(HELD.withMonotone("d:up"))).hasMessageContaining("'d'");
        assertThatThrownBy(() -> fit.apply(HELD.withEstimator("sir"))).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> HELD.withMonotone("a:down")).hasMessageContaining("both up and down");
        assertThatThrownBy(() -> MadeUp.fit(MadeUp.columns(ROWS).text("y", sites), HELD))
                .hasMessageContaining("3 classes");
    }
}
