package io.zonal.links.inputs;

import io.zonal.api.Vectors;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** A uniform direction, times a radius whose logarithm is normal. Its mean square is the dimension. */
record LogNormalRadius(double sigma) implements InputLaw {
    @Override
    public void sample(double[] x, RandomGenerator random) {
        Arrays.setAll(x, j -> random.nextGaussian());
        double factor = median(x.length) * Math.exp(sigma * random.nextGaussian()) / Vectors.norm(x);
        Arrays.setAll(x, j -> factor * x[j]);
    }

    @Override
    public List<Shell> shells(int d) {
        return Shells.of(median(d), sigma, u -> -u * u / (2 * sigma * sigma));
    }

    private double median(int dimension) {
        return Math.sqrt(dimension) * Math.exp(-sigma * sigma);
    }
}
