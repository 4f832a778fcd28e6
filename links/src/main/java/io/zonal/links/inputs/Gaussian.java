package io.zonal.links.inputs;

import io.zonal.api.spi.InputLaw;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** The standard Gaussian law. */
record Gaussian(boolean hidesRadius) implements InputLaw {
    @Override
    public void sample(double[] x, RandomGenerator random) {
        Arrays.setAll(x, j -> random.nextGaussian());
    }
}
