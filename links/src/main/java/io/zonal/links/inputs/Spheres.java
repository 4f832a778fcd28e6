package io.zonal.links.inputs;

import io.zonal.api.Vectors;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.Shell;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Two spheres, scaled so that each coordinate has variance 1.
 *
 * @param ratio the outer radius over the inner
 * @param weight the chance of the outer
 */
record Spheres(double ratio, double weight) implements InputLaw {
    @Override
    public void sample(double[] x, RandomGenerator random) {
        Arrays.setAll(x, j -> random.nextGaussian());
        double factor = inner(x.length) * (random.nextDouble() < weight ? ratio : 1) / Vectors.norm(x);
        Arrays.setAll(x, j -> factor * x[j]);
    }

    @Override
    public List<Shell> shells(int d) {
        return ratio == 1
                ? List.of(new Shell(inner(d), 1))
                : List.of(new Shell(inner(d), 1 - weight), new Shell(ratio * inner(d), weight));
    }

    private double inner(int dimension) {
        return Math.sqrt(dimension / (1 + weight * (ratio * ratio - 1)));
    }
}
