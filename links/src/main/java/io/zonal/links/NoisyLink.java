package io.zonal.links;

import io.zonal.api.spi.Link;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import java.io.Serializable;
import java.util.random.RandomGenerator;

/**
 * A function of the index, plus Gaussian noise.
 *
 * @param curve the function
 * @param noise the standard deviation of the noise
 */
record NoisyLink(Curve curve, double noise) implements Link {
    static final Option<Double> NOISE = Option.real("noise", "standard deviation of added Gaussian noise", 0, 0, 1e6);

    interface Curve extends Serializable {
        double at(double index);
    }

    static Link of(Options options, Curve curve) {
        return new NoisyLink(curve, options.get(NOISE));
    }

    @Override
    public double sample(double[] indices, double radius, RandomGenerator random) {
        return curve.at(indices[0]) + noise * random.nextGaussian();
    }
}
