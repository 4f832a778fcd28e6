package io.zonal.links;

import static io.zonal.links.NoisyLink.NOISE;

import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.plugin.AbstractPlugin;
import io.zonal.toolkit.polynomials.Curve;
import io.zonal.toolkit.polynomials.Hermite;

/** The links that are a function of one index {@code g}, plus noise. */
public final class SingleIndexLinks {
    private static final Option<Double> FREQUENCY = Option.real("frequency", "the factor f", 1, 0, 20);

    private SingleIndexLinks() {}

    /** A curve without options of its own. */
    private abstract static class Fixed extends AbstractPlugin<Link> implements LinkProvider {
        private final Curve curve;

        Fixed(String name, String summary, Curve curve) {
            super(name, summary, NOISE);
            this.curve = curve;
        }

        @Override
        public final Link create(Options options) {
            return NoisyLink.of(options, curve);
        }
    }

    /** Provides {@code linear}. */
    public static final class Linear extends Fixed {
        /** Describes the link. */
        public Linear() {
            super("linear", "y = g, the index itself", g -> g);
        }
    }

    /** Provides {@code relu}. */
    public static final class Relu extends Fixed {
        /** Describes the link. */
        public Relu() {
            super("relu", "y = max(g, 0)", g -> Math.max(g, 0));
        }
    }

    /** Provides {@code tanh}. */
    public static final class Tanh extends Fixed {
        /** Describes the link. */
        public Tanh() {
            super("tanh", "y = tanh(g)", Math::tanh);
        }
    }

    /** Provides {@code phase-retrieval}. */
    public static final class PhaseRetrieval extends Fixed {
        /** Describes the link. */
        public PhaseRetrieval() {
            super("phase-retrieval", "y = g^2, which hides the sign of the index", g -> g * g);
        }
    }

    /** Provides {@code bump}. */
    public static final class Bump extends Fixed {
        /** Describes the link. */
        public Bump() {
            super(
                    "bump",
                    "y = g^2 exp(-g^2), which is smooth but has generative exponent 4",
                    g -> g * g * Math.exp(-g * g));
        }
    }

    /** Provides {@code cosine}. */
    public static final class Cosine extends AbstractPlugin<Link> implements LinkProvider {
        /** Describes the link. */
        public Cosine() {
            super("cosine", "y = cos(f g)", FREQUENCY, NOISE);
        }

        @Override
        public Link create(Options options) {
            double f = options.get(FREQUENCY);
            return NoisyLink.of(options, g -> Math.cos(f * g));
        }
    }

    /** Provides {@code hermite}. */
    public static final class HermitePolynomial extends AbstractPlugin<Link> implements LinkProvider {
        private static final Option<Integer> K =
                Option.integer("k", "degree of the polynomial", 3, 1, Unfolding.MAX_DEGREE);

        /** Describes the link. */
        public HermitePolynomial() {
            super("hermite", "y = He_k(g), the Hermite polynomial of unit variance", K, NOISE);
        }

        @Override
        public Link create(Options options) {
            int k = options.get(K);
            return NoisyLink.of(options, g -> Hermite.value(k, g));
        }
    }

    /** Provides {@code radial}. */
    public static final class Radial extends AbstractPlugin<Link> implements LinkProvider {
        private static final Option<Double> SHIFT = Option.real("shift", "the factor s", 2, 0, 4);

        /** Describes the link. */
        public Radial() {
            super("radial", "y = sin(g + s r), a wave that the radius r = |x| shifts", SHIFT, NOISE);
        }

        @Override
        public Link create(Options options) {
            double s = options.get(SHIFT);
            return NoisyLink.of(options, 1, (g, radius) -> Math.sin(g[0] + s * radius));
        }
    }
}
