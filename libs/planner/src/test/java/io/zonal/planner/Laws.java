package io.zonal.planner;

import io.zonal.api.Vectors;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.LabelLaw;
import io.zonal.api.spi.Link;
import io.zonal.api.spi.Shell;
import io.zonal.testkit.TestCore;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/** Links and input laws whose integrals are known in closed form. */
final class Laws {
    private Laws() {}

    /** Uniform on the sphere of radius {@code sqrt(d)}; the planner reads only its shells. */
    record Sphere(boolean isGaussian) implements InputLaw {
        @Override
        public void sample(double[] x, RandomGenerator random) {
            double[] unit = Vectors.unit(Vectors.gaussian(x.length, random));
            Arrays.setAll(x, j -> Math.sqrt(x.length) * unit[j]);
        }

        @Override
        public List<Shell> shells(int dimension) {
            return List.of(new Shell(Math.sqrt(dimension), 1));
        }
    }

    private record Certain(double mean) implements LabelLaw {
        @Override
        public double cumulative(double value) {
            return value >= mean ? 1 : 0;
        }

        @Override
        public double variance() {
            return 0;
        }
    }

    private record Logistic(double mean, double scale) implements LabelLaw {
        @Override
        public double cumulative(double value) {
            return 1 / (1 + Math.exp((mean - value) / scale));
        }

        @Override
        public double variance() {
            return Math.pow(Math.PI * scale, 2) / 3;
        }
    }

    /** Returns a function of one index, which gives its law, and so is integrated by quadrature. */
    static Link exactly(DoubleUnaryOperator function) {
        return withLaw(
                (g, radius, random) -> function.applyAsDouble(g[0]), g -> new Certain(function.applyAsDouble(g)));
    }

    /** Returns the index plus logistic noise. */
    static Link noisyLine(double scale) {
        return withLaw(
                (g, radius, random) -> g[0] + scale * Math.log(1 / random.nextDouble() - 1),
                g -> new Logistic(g, scale));
    }

    private static Link withLaw(Link sampler, DoubleFunction<LabelLaw> law) {
        return new Link() {
            @Override
            public double sample(double[] indices, double radius, RandomGenerator random) {
                return sampler.sample(indices, radius, random);
            }

            @Override
            public Optional<LabelLaw> law(double[] indices, double radius) {
                return Optional.of(law.apply(indices[0]));
            }
        };
    }

    static Analysis onSphere(Link link, int dimension) {
        return new Analysis(link, new Sphere(false), dimension, TestCore.withThreads(2), 1);
    }

    /** In so many dimensions, the indices of a point on the sphere are Gaussian. */
    static Analysis gaussian(Link link) {
        return new Analysis(link, new Sphere(true), 100_000, TestCore.withThreads(2), 1);
    }
}
