package io.zonal.links;

import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.LinkProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.plugin.AbstractPlugin;
import io.zonal.toolkit.polynomials.Curve;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;

/** The links whose label is a random class or count. */
public final class DiscreteLinks {
    private static final Option<Double> GAIN = Option.real("gain", "the factor a", 1, 0, 100);

    private DiscreteLinks() {}

    /** 1 with a chance that depends on the index, and otherwise {@code low}. */
    private record Coin(double low, Curve chance) implements Link {
        @Override
        public double sample(double[] indices, double radius, RandomGenerator random) {
            return random.nextDouble() < chance.at(indices[0]) ? 1 : low;
        }

        @Override
        public Optional<LabelLaw> law(double[] indices, double radius) {
            return Optional.of(new Laws.Mixed(new Laws.Normal(low, 0), new Laws.Normal(1, 0), chance.at(indices[0])));
        }
    }

    private record Count(double gain) implements Link {
        /** Keeps counts well inside an int. */
        private static final double LARGEST_LOG = 20;

        @Override
        public double sample(double[] indices, double radius, RandomGenerator random) {
            return PoissonSampler.of(random::nextLong, rate(indices)).sample();
        }

        @Override
        public Optional<LabelLaw> law(double[] indices, double radius) {
            return Optional.of(new Laws.Poisson(rate(indices)));
        }

        private double rate(double[] indices) {
            return Math.exp(Math.max(-100, Math.min(LARGEST_LOG, gain * indices[0])));
        }
    }

    /** Provides {@code sign}. */
    public static final class Sign extends AbstractPlugin<Link> implements LinkProvider {
        private static final Option<Double> FLIP = Option.real("flip", "chance that the sign is flipped", 0, 0, 1);

        /** Describes the link. */
        public Sign() {
            super("sign", "y = -1 or 1, the sign of g", FLIP);
        }

        @Override
        public Link create(Options options) {
            double flip = options.get(FLIP);
            return new Coin(-1, g -> g >= 0 ? 1 - flip : flip);
        }
    }

    /** Provides {@code logistic}. */
    public static final class Logistic extends AbstractPlugin<Link> implements LinkProvider {
        /** Describes the link. */
        public Logistic() {
            super("logistic", "y = 1 with chance 1 / (1 + exp(-a g)), and otherwise 0", GAIN);
        }

        @Override
        public Link create(Options options) {
            double a = options.get(GAIN);
            return new Coin(0, g -> 1 / (1 + Math.exp(-a * g)));
        }
    }

    /** Provides {@code poisson}. */
    public static final class Poisson extends AbstractPlugin<Link> implements LinkProvider {
        /** Describes the link. */
        public Poisson() {
            super("poisson", "y is a Poisson count with mean exp(a g), up to exp(20)", GAIN);
        }

        @Override
        public Link create(Options options) {
            return new Count(options.get(GAIN));
        }
    }
}
