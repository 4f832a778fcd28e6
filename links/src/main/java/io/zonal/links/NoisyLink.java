package io.zonal.links;

import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.polynomials.Curve;
import java.io.Serializable;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A function of the indices and the radius, plus Gaussian noise.
 *
 * @param rank the number of indices
 * @param surface the function
 * @param noise the standard deviation of the noise
 */
record NoisyLink(int rank, Surface surface, double noise) implements Link {
    static final Option<Double> NOISE = Option.real("noise", "standard deviation of added Gaussian noise", 0, 0, 1e6);

    interface Surface extends Serializable {
        double at(double[] indices, double radius);
    }

    static Link of(Options options, Curve curve) {
        return of(options, 1, (g, radius) -> curve.at(g[0]));
    }

    static Link of(Options options, int rank, Surface surface) {
        return new NoisyLink(rank, surface, options.get(NOISE));
    }

    @Override
    public double sample(double[] indices, double radius, RandomGenerator random) {
        return surface.at(indices, radius) + noise * random.nextGaussian();
    }

    @Override
    public Optional<LabelLaw> law(double[] indices, double radius) {
        return Optional.of(new Laws.Normal(surface.at(indices, radius), noise));
    }
}
