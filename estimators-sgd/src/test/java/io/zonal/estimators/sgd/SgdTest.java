package io.zonal.estimators.sgd;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.spi.EstimatorProvider;
import io.zonal.testkit.EstimatorContract;
import io.zonal.testkit.Planted;
import io.zonal.testkit.TestCore;
import io.zonal.toolkit.polynomials.Gegenbauer;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

@SuppressWarnings("ClassCanBeStatic") // A jqwik group must be an inner class.
class SgdTest {
    private static Planted cubic(long seed) {
        return Planted.draw(Planted.link(1, g -> Math.tanh(g[0] * (g[0] * g[0] - 3))), 9, 12_000, seed);
    }

    abstract static class Variant extends EstimatorContract {
        @Override
        protected String spec() {
            return provider().name() + ":degree=3";
        }

        @Override
        protected Planted easyProblem(long seed) {
            return cubic(seed);
        }
    }

    @Group
    class Harmonic extends Variant {
        @Override
        protected EstimatorProvider provider() {
            return new SgdProvider();
        }
    }

    @Group
    class Neuron extends Variant {
        @Override
        protected EstimatorProvider provider() {
            return new HermiteSgdProvider();
        }
    }

    @Group
    class Smoothed extends Variant {
        @Override
        protected EstimatorProvider provider() {
            return new SmoothedSgdProvider();
        }
    }

    @Example
    void findsASignalOfEitherSignAtAnEvenDegree() {
        for (int sign : new int[] {1, -1}) {
            Planted planted = Planted.draw(Planted.link(1, g -> sign * Math.cos(2 * g[0])), 8, 20_000, 1);
            assertThat(planted.overlap(TestCore.create(new SgdProvider(), "sgd:degree=4")
                            .estimate(planted.problem(TestCore.get()))))
                    .isGreaterThan(0.95);
        }
    }

    @Example
    void saysWhenNoStartEscaped() {
        List<String> warnings = new ArrayList<>();
        Planted noise = Planted.draw((g, radius, random) -> random.nextGaussian(), 9, 5000, 1);
        TestCore.create(new SgdProvider(), "sgd")
                .estimate(noise.problem(TestCore.get()).withWarningsTo(warnings::add));
        assertThat(warnings).singleElement().asString().contains("may be noise");
    }

    @Property(tries = 6, seed = "1", shrinking = ShrinkingMode.OFF)
    void theSmoothingGainEqualsAnAverageOverTheSphere(
            @ForAll @IntRange(min = 2, max = 40) int d, @ForAll @IntRange(min = 1, max = 5) int degree) {
        RandomGenerator random = new SplittableRandom(d);
        Gegenbauer sphere = new Gegenbauer(d);
        double[] w = Subspace.random(1, d, random).direction(0);
        double[] z = Vectors.scaled(0.9, w);
        Vectors.addScaled(
                z, Math.sqrt(1 - 0.81), Subspace.spanning(w).complement().direction(0));
        double mean = IntStream.range(0, 40_000)
                .mapToDouble(i -> {
                    double[] moved = w.clone();
                    Vectors.addScaled(moved, 0.7, Subspace.random(1, d, random).direction(0));
                    return sphere.value(degree, Vectors.dot(Vectors.unit(moved), z));
                })
                .average()
                .orElseThrow();
        // A term is at most Q(1) in size, so this is three standard errors or more.
        assertThat(Smoothing.gain(degree, d, 0.7) * sphere.value(degree, 0.9))
                .isCloseTo(mean, within(0.015 * sphere.value(degree, 1)));
    }
}
