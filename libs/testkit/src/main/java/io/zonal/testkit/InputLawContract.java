package io.zonal.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Shell;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** What every law of the inputs must do. Extend it, and name the provider. */
public abstract class InputLawContract extends PluginContract<InputLaw> {
    private static final int DIMENSION = 6;
    private static final int DRAWS = 20_000;

    /** For the test engine. */
    protected InputLawContract() {}

    @Override
    final Object behaviour(InputLaw law) {
        return List.of(draw(law, 0), law.standInRadius(DIMENSION, Seeds.generator(0, "radius")));
    }

    /** It fills each row with finite values that depend on nothing but the generator, even in a serialized copy. */
    @Property(tries = 1, seed = "1", shrinking = ShrinkingMode.OFF)
    public void repeatsItselfInACopy(@ForAll long seed) {
        InputLaw law = instance();
        Matrix rows = draw(law, seed);
        assertThat(Arrays.stream(rows.toArray()).flatMapToDouble(Arrays::stream).allMatch(Double::isFinite))
                .as("all values are finite")
                .isTrue();
        assertThat(draw(SerializedCopy.of(law), seed).equals(rows))
                .as("a copy draws the same rows")
                .isTrue();
    }

    /** If it gives shells, they are a rule for its radius, and its directions are uniform. */
    @Property(tries = 1, seed = "2", shrinking = ShrinkingMode.OFF)
    public void isSphericalIfItGivesShells(@ForAll long seed) {
        List<Shell> shells = instance().shells(DIMENSION);
        if (!applies(!shells.isEmpty(), "shells")) {
            return;
        }
        assertThat(shells).isSortedAccordingTo(Comparator.comparingDouble(Shell::radius));
        assertThat(shells.stream().mapToDouble(Shell::weight).sum())
                .as("the total weight")
                .isCloseTo(1, within(1e-6));
        Matrix rows = draw(instance(), seed);
        assertMean(
                "the radius",
                rows,
                Vectors::norm,
                shells.stream()
                        .mapToDouble(shell -> shell.weight() * shell.radius())
                        .sum());
        for (int j = 0; j < DIMENSION; j++) {
            int column = j;
            assertMean("z", rows, x -> Vectors.unit(x)[column], 0);
            assertMean("z^4", rows, x -> Math.pow(Vectors.unit(x)[column], 4), 3.0 / (DIMENSION * (DIMENSION + 2)));
        }
    }

    /** If it says that it is Gaussian, it has the moments of that law. */
    @Property(tries = 1, seed = "3", shrinking = ShrinkingMode.OFF)
    public void isGaussianIfItSaysSo(@ForAll long seed) {
        if (applies(instance().isGaussian(), "that it is Gaussian")) {
            Matrix rows = draw(instance(), seed);
            assertMean("x^2", rows, x -> x[0] * x[0], 1);
            assertMean("x^4", rows, x -> Math.pow(x[0], 4), 3);
        }
    }

    private static void assertMean(String name, Matrix rows, ToDoubleFunction<double[]> statistic, double expected) {
        double[] errors = Arrays.stream(rows.toArray())
                .mapToDouble(x -> statistic.applyAsDouble(x) - expected)
                .toArray();
        assertThat(Arrays.stream(errors).average().orElseThrow())
                .as("the error in the mean of %s", name)
                .isCloseTo(0, within(5 * Vectors.norm(errors) / DRAWS + 1e-9));
    }

    private static Matrix draw(InputLaw unplaced, long seed) {
        RandomGenerator random = Seeds.generator(seed, "inputs");
        InputLaw law = unplaced.around(Matrix.identity(DIMENSION).firstRows(1), random);
        double[][] rows = new double[DRAWS][DIMENSION];
        for (double[] row : rows) {
            Arrays.fill(row, Double.NaN);
            law.sample(row, random);
        }
        return Matrix.ofRows(rows);
    }
}
