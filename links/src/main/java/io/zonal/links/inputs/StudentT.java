package io.zonal.links.inputs;

import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** A Gaussian row, divided by the root of an independent chi-squared, and scaled to variance 1 if it has one. */
record StudentT(int freedom) implements InputLaw {
    @Override
    public void sample(double[] x, RandomGenerator random) {
        double factor = Math.sqrt(scale()) / Gaussian.length(freedom, random);
        Arrays.setAll(x, j -> factor * random.nextGaussian());
    }

    /** {@code r^2 / scale} is a ratio of two chi-squared variables. */
    @Override
    public List<Shell> shells(int d) {
        double ratio = d / (double) freedom;
        return Shells.of(
                Math.sqrt(scale() * ratio),
                Math.sqrt(0.5 / d + 0.5 / freedom),
                u -> d * u - (d + freedom) / 2.0 * Math.log1p(ratio * Math.exp(2 * u)));
    }

    private double scale() {
        return freedom > 2 ? freedom - 2 : freedom;
    }
}
