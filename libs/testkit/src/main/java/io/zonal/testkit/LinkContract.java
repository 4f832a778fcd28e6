package io.zonal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What every link must do. Extend it, and name the provider. */
public abstract class LinkContract extends PluginContract<Link> {
    private static final int DIMENSION = 16;
    private static final int DRAWS = 4000;
    private static final int POINTS = 1000;

    /** For the test engine. */
    protected LinkContract() {}

    @Override
    final Object behaviour(Link link) {
        return List.of(Matrix.ofRows(labels(link, 0)), link.support(), link.isAlongCoordinates());
    }

    /** Its labels are finite, and depend on nothing but its arguments, even in a serialized copy. */
    @Property(tries = 2, seed = "1", shrinking = ShrinkingMode.OFF)
    public void repeatsItselfInACopy(@ForAll long seed) {
        Link link = instance();
        double[] labels = labels(link, seed);
        assertThat(Arrays.stream(labels)).allMatch(Double::isFinite, "finite");
        assertThat(labels(SerializedCopy.of(link), seed))
                .as("the labels of a copy")
                .isEqualTo(labels);
    }

    /** Each of its indices matters, and it changes none. */
    @Property(tries = 1, seed = "2", shrinking = ShrinkingMode.OFF)
    public void readsEachIndex(@ForAll long seed) {
        Link link = instance().inDimension(DIMENSION);
        assertThat(link.rank()).isPositive();
        RandomGenerator random = Seeds.generator(seed, "indices");
        for (int a = 0; a < link.rank(); a++) {
            boolean matters = false;
            for (int i = 0; i < POINTS && !matters; i++) {
                double[] indices = Vectors.gaussian(link.rank(), random);
                double[] moved = indices.clone();
                double label = link.sample(indices, 4, Seeds.generator(i, "label"));
                assertThat(indices).as("the indices after a draw").isEqualTo(moved);
                moved[a] = random.nextGaussian();
                matters = link.sample(moved, 4, Seeds.generator(i, "label")) != label;
            }
            assertThat(matters).as("index %d matters", a + 1).isTrue();
        }
    }

    /** If it gives its law, it does so at every input, and draws from that law. */
    @Property(tries = 10, seed = "3", shrinking = ShrinkingMode.OFF)
    public void drawsFromItsLaw(@ForAll long seed) {
        Link link = instance().inDimension(DIMENSION);
        RandomGenerator random = Seeds.generator(seed, "law");
        double[] indices = Vectors.gaussian(link.rank(), random);
        double radius = random.nextDouble(3, 5);
        Optional<LabelLaw> given = link.law(indices, radius);
        assertThat(given.isPresent())
                .as("it gives its law at every input, or at none")
                .isEqualTo(link.law(new double[link.rank()], 4).isPresent());
        if (applies(given.isPresent(), "its law")) {
            LabelLaw law = given.orElseThrow();
            double[] draws = DoubleStream.generate(() -> link.sample(indices, radius, random))
                    .limit(DRAWS)
                    .toArray();
            assertThat(Arrays.stream(draws).average().orElseThrow())
                    .as("the mean")
                    .isCloseTo(law.mean(), within(6 * Math.sqrt(law.variance() / DRAWS) + 1e-9));
            double[] squares = Arrays.stream(draws)
                    .map(y -> (y - law.mean()) * (y - law.mean()))
                    .toArray();
            // The last term allows for a label that is too rare to be drawn.
            assertThat(Arrays.stream(squares).average().orElseThrow())
                    .as("the variance")
                    .isCloseTo(law.variance(), within(6 * Vectors.norm(squares) / DRAWS + 10.0 / DRAWS));
            for (double value : Arrays.copyOf(draws, 10)) {
                assertThat(Arrays.stream(draws).filter(y -> y <= value).count() / (double) DRAWS)
                        .as("the share up to %s", value)
                        .isCloseTo(law.cumulative(value), within(3 / Math.sqrt(DRAWS)));
            }
        }
    }

    private static double[] labels(Link link, long seed) {
        return Planted.draw(link.inDimension(DIMENSION), DIMENSION, POINTS, seed)
                .y();
    }
}
