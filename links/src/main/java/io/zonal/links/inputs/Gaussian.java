package io.zonal.links.inputs;

import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** The standard Gaussian law. */
record Gaussian(boolean hidesRadius, boolean redrawsRadius) implements InputLaw {
    @Override
    public double standInRadius(int dimension, RandomGenerator random) {
        return redrawsRadius ? length(dimension, random) / Math.sqrt(dimension) : 1;
    }

    /** Draws the length of a Gaussian vector. */
    static double length(int dimension, RandomGenerator random) {
        double squares = 0;
        for (int j = 0; j < dimension; j++) {
            double coordinate = random.nextGaussian();
            squares += coordinate * coordinate;
        }
        return Math.sqrt(squares);
    }

    @Override
    public void sample(double[] x, RandomGenerator random) {
        Arrays.setAll(x, j -> random.nextGaussian());
    }

    @Override
    public List<Shell> shells(int d) {
        return Shells.of(Math.sqrt(d), 1 / Math.sqrt(2.0 * d), u -> d * (u - Math.expm1(2 * u) / 2));
    }

    @Override
    public boolean isGaussian() {
        return true;
    }
}
