package io.zonal.links.inputs;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.InputLawProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.plugin.AbstractPlugin;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Gaussian laws whose covariance is not the identity. */
public final class AnisotropicLaws {
    private AnisotropicLaws() {}

    /** The law of {@code R z} for a standard normal {@code z}. */
    private interface Shaped extends InputLaw {
        /** Replaces a vector by its product with {@code R}. */
        void shape(double[] vector);

        /** Does the same with the transpose of {@code R}. */
        default void shapeTransposed(double[] vector) {
            shape(vector);
        }

        @Override
        default void sample(double[] x, RandomGenerator random) {
            Arrays.setAll(x, j -> random.nextGaussian());
            shape(x);
        }

        @Override
        default double[] covarianceTimes(double[] vector) {
            double[] product = vector.clone();
            shapeTransposed(product);
            shape(product);
            return product;
        }
    }

    /** The covariance {@code I + strength u u'}. The spike {@code u} is placed once the directions are known. */
    private record Spike(double strength, double alignment, Matrix spikes) implements Shaped {
        @Override
        public InputLaw around(Matrix directions, RandomGenerator random) {
            if (directions.rows() == directions.columns()) {
                return new Spike(strength, 1, directions.firstRows(1));
            }
            double[] aside = Vectors.gaussian(directions.columns(), random);
            Vectors.addScaled(aside, -1, directions.transpose().times(directions.times(aside)));
            double[] spike = Vectors.scaled(Math.sqrt(1 - alignment * alignment), Vectors.unit(aside));
            Vectors.addScaled(spike, alignment, directions.row(0));
            return new Spike(strength, alignment, Matrix.ofRows(spike));
        }

        @Override
        public void shape(double[] vector) {
            for (double[] spike : spikes.toArray()) {
                Vectors.addScaled(vector, (Math.sqrt(1 + strength) - 1) * Vectors.dot(spike, vector), spike);
            }
        }
    }

    private record Decay(double exponent) implements Shaped {
        @Override
        public void shape(double[] vector) {
            Arrays.setAll(vector, j -> vector[j] * Math.pow(j + 1, -exponent / 2));
        }
    }

    private record Autoregression(double correlation) implements Shaped {
        @Override
        public void shape(double[] vector) {
            for (int j = 1; j < vector.length; j++) {
                vector[j] = correlation * vector[j - 1] + innovation() * vector[j];
            }
        }

        @Override
        public void shapeTransposed(double[] vector) {
            for (int j = vector.length - 1; j > 0; j--) {
                vector[j - 1] += correlation * vector[j];
                vector[j] *= innovation();
            }
        }

        private double innovation() {
            return Math.sqrt(1 - correlation * correlation);
        }
    }

    /** Provides {@code spiked}. */
    public static final class Spiked extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private static final Option<Double> STRENGTH =
                Option.real("strength", "the variance that the spike adds", 10, 0, 1e6);
        private static final Option<Double> ALIGNMENT =
                Option.real("alignment", "the cosine between the spike and the first direction", 0.7, 0, 1);

        /** Describes the law. */
        public Spiked() {
            super("spiked", "Gaussian, with more variance along one direction; not spherical", STRENGTH, ALIGNMENT);
        }

        @Override
        public InputLaw create(Options options) {
            return new Spike(options.get(STRENGTH), options.get(ALIGNMENT), Matrix.ofRows());
        }
    }

    /** Provides {@code power-law}. */
    public static final class PowerLaw extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private static final Option<Double> EXPONENT =
                Option.real("exponent", "a, where coordinate j has the variance j^-a", 1, 0, 4);

        /** Describes the law. */
        public PowerLaw() {
            super(
                    "power-law",
                    "Gaussian, with variances that fall from coordinate to coordinate; not spherical",
                    EXPONENT);
        }

        @Override
        public InputLaw create(Options options) {
            return new Decay(options.get(EXPONENT));
        }
    }

    /** Provides {@code correlated}. */
    public static final class Correlated extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private static final Option<Double> CORRELATION =
                Option.real("correlation", "c, where coordinates k apart have the correlation c^k", 0.7, -0.999, 0.999);

        /** Describes the law. */
        public Correlated() {
            super("correlated", "Gaussian, with neighbouring coordinates correlated; not spherical", CORRELATION);
        }

        @Override
        public InputLaw create(Options options) {
            return new Autoregression(options.get(CORRELATION));
        }
    }
}
