package io.zonal.testkit;

import io.zonal.api.Vectors;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Link;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Generators for a plugin's own properties. */
public final class Generators {
    private Generators() {}

    /** Generates problems of a link, in any of some dimensions. */
    public static Arbitrary<Planted> planted(Link link, Arbitrary<Integer> dimensions, int rows) {
        return Combinators.combine(dimensions, Arbitraries.longs())
                .as((dimension, seed) -> Planted.draw(link, dimension, rows, seed));
    }

    /** Generates noisy links of rank 1 that rise or fall throughout, and so have signal at degree 1. */
    public static Arbitrary<Link> monotoneLinks() {
        return Combinators.combine(
                        Arbitraries.of(-1, 1),
                        Arbitraries.doubles().between(0.5, 3),
                        Arbitraries.doubles().between(-1, 1))
                .as((sign, gain, shift) ->
                        (g, radius, random) -> sign * Math.tanh(gain * g[0] + shift) + 0.1 * random.nextGaussian());
    }

    /** Generates problems of a link on any of some input laws. */
    public static Arbitrary<Planted> planted(
            Link link, Arbitrary<InputLaw> inputs, Arbitrary<Integer> dimensions, int rows) {
        return Combinators.combine(inputs, dimensions, Arbitraries.longs())
                .as((law, dimension, seed) -> Planted.draw(link, law, dimension, rows, seed));
    }

    /** Generates spherical laws with heavy tails: Student's from 1 degree of freedom, which is Cauchy's, and Gaussian rows of a log-normal scale. */
    public static Arbitrary<InputLaw> sphericalLaws() {
        Arbitrary<InputLaw> student = Arbitraries.integers()
                .between(1, 5)
                .map(freedom -> (x, random) ->
                        fill(x, Math.sqrt(freedom) / Vectors.norm(Vectors.gaussian(freedom, random)), random));
        Arbitrary<InputLaw> logNormal = Arbitraries.doubles()
                .between(0.5, 2)
                .map(sigma -> (x, random) -> fill(x, Math.exp(sigma * random.nextGaussian()), random));
        return Arbitraries.oneOf(List.of(student, logNormal));
    }

    private static void fill(double[] x, double scale, RandomGenerator random) {
        Arrays.setAll(x, j -> scale * random.nextGaussian());
    }
}
