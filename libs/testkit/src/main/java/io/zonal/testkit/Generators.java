package io.zonal.testkit;

import io.zonal.api.spi.Link;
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
}
