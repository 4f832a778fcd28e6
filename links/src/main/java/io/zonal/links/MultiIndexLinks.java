package io.zonal.links;

import static io.zonal.links.NoisyLink.NOISE;

import io.zonal.api.Vectors;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.plugin.AbstractPlugin;
import java.util.Arrays;

/** The links that are a function of several indices {@code g1 ... gk}, plus noise. */
public final class MultiIndexLinks {
    /** The most indices of a built-in link. */
    static final int MOST_INDICES = 6;

    private MultiIndexLinks() {}

    private static Option<Integer> indices(int byDefault) {
        return Option.integer("k", "number of indices", byDefault, 1, MOST_INDICES);
    }

    private static double product(double[] g) {
        double product = 1;
        for (double index : g) {
            product *= index;
        }
        return product;
    }

    private static double sign(double value) {
        return value >= 0 ? 1 : -1;
    }

    /** A function whose only option is its number of indices. */
    private abstract static class OfAnyRank extends AbstractPlugin<Link> implements LinkProvider {
        private final Option<Integer> rank;
        private final NoisyLink.Surface surface;

        OfAnyRank(String name, String summary, Option<Integer> rank, NoisyLink.Surface surface) {
            super(name, summary, rank, NOISE);
            this.rank = rank;
            this.surface = surface;
        }

        @Override
        public final Link create(Options options) {
            return NoisyLink.of(options, options.get(rank), surface);
        }
    }

    /** Provides {@code product}. */
    public static final class Product extends OfAnyRank {
        /** Describes the link. */
        public Product() {
            super("product", "y = g1 g2 ... gk", indices(2), (g, radius) -> product(g));
        }
    }

    /** Provides {@code parity}. */
    public static final class Parity extends OfAnyRank {
        /** Describes the link. */
        public Parity() {
            super("parity", "y = sign(g1 g2 ... gk)", indices(3), (g, radius) -> sign(product(g)));
        }
    }

    /** Provides {@code staircase}. */
    public static final class Staircase extends OfAnyRank {
        /** Describes the link. */
        public Staircase() {
            super("staircase", "y = g1 + g1 g2 + ... + g1 g2 ... gk", indices(3), (g, radius) -> {
                double sum = 0;
                for (int j = g.length - 1; j >= 0; j--) {
                    sum = g[j] * (1 + sum);
                }
                return sum;
            });
        }
    }

    /** Provides {@code committee}. */
    public static final class Committee extends OfAnyRank {
        /** Describes the link. */
        public Committee() {
            super(
                    "committee",
                    "y = sign(sign g1 + ... + sign gk), and 0 for a tie",
                    indices(3),
                    (g, radius) -> Math.signum(
                            Arrays.stream(g).map(MultiIndexLinks::sign).sum()));
        }
    }

    /** Provides {@code convex-body}. */
    public static final class ConvexBody extends AbstractPlugin<Link> implements LinkProvider {
        private static final Option<Integer> K = indices(2);
        private static final Option<Double> SIZE =
                Option.real("size", "half-width of the slabs, or radius of the ball", 1, 0.01, 10);
        private static final Option<Body> BODY = Option.choice("shape", "crossed slabs, or a ball", Body.SLABS);

        private enum Body {
            SLABS,
            BALL
        }

        /** Describes the link. */
        public ConvexBody() {
            super(
                    "convex-body",
                    "y = 1 if (g1 ... gk) lies in a symmetric convex body, and otherwise 0",
                    K,
                    SIZE,
                    BODY,
                    NOISE);
        }

        @Override
        public Link create(Options options) {
            double size = options.get(SIZE);
            return NoisyLink.of(
                    options,
                    options.get(K),
                    switch (options.get(BODY)) {
                        case SLABS ->
                            (g, radius) -> Arrays.stream(g).allMatch(index -> Math.abs(index) <= size) ? 1 : 0;
                        case BALL -> (g, radius) -> Vectors.norm(g) <= size ? 1 : 0;
                    });
        }
    }
}
