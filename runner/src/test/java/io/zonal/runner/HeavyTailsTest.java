package io.zonal.runner;

import static org.assertj.core.api.Assertions.assertThat;

import io.zonal.api.Matrix;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Link;
import io.zonal.testkit.Generators;
import io.zonal.testkit.Planted;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;

/** No law of the radius upsets a fit. */
class HeavyTailsTest {
    private static final int D = 8;
    private static final Link THIRD_HARMONIC = Planted.link(2, g -> Math.cos(3 * Math.atan2(g[1], g[0])));

    @Provide
    Arbitrary<Planted> problems() {
        return Generators.planted(THIRD_HARMONIC, Generators.sphericalLaws(), Arbitraries.just(D), 2000);
    }

    @Property(tries = 8, seed = "1", shrinking = ShrinkingMode.OFF)
    void whiteningUndoesAnyMixingAndShift(@ForAll("problems") Planted planted, @ForAll long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Matrix mixing = Matrix.of(D, D, (i, j) -> (j <= i ? random.nextGaussian() : 0) + (i == j ? 4 : 0));
        Matrix mixed = Matrix.ofRows(planted.x()).times(mixing.transpose()).plus(Matrix.of(2000, D, (i, j) -> 50 + j));
        try (Zonal zonal = Zonal.create()) {
            Fit fit = zonal.fit(
                    Table.of(mixed.toArray(), planted.y()),
                    FitOptions.defaults()
                            .withEstimator("unfolding:degree=3")
                            .withRank(2)
                            .withModel(false));
            assertThat(zonal.overlap(planted.truth().basis(), fit.directions().times(mixing)))
                    .isGreaterThan(0.97);
        }
    }

    @Example
    void autoFindsTheRankAndFitsTheLinkOnCauchyRows() {
        Planted planted = Planted.draw(
                THIRD_HARMONIC,
                (x, random) -> {
                    double scale = 1 / random.nextGaussian();
                    Arrays.setAll(x, j -> scale * random.nextGaussian());
                },
                D,
                2500,
                1);
        try (Zonal zonal = Zonal.create()) {
            Fit fit = zonal.fit(Table.of(planted.x(), planted.y()));
            assertThat(fit.rank()).isEqualTo(2);
            assertThat(zonal.overlap(planted.truth().basis(), fit.directions())).isGreaterThan(0.98);
            assertThat(fit.heldOut().orElseThrow().r2().orElseThrow()).isGreaterThan(0.9);
        }
    }
}
