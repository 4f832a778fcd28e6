package io.zonal.links.inputs;

import io.zonal.api.spi.InputLaw;
import io.zonal.api.spi.InputLawProvider;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.toolkit.plugin.AbstractPlugin;
import java.util.Arrays;

/** The built-in laws of the inputs. In each, a coordinate has mean 0, and variance 1 if it has one, when the label is drawn. */
public final class InputLaws {
    private InputLaws() {}

    /** A law without options. */
    private abstract static class Fixed extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private final InputLaw law;

        Fixed(String name, String summary, InputLaw law) {
            super(name, summary);
            this.law = law;
        }

        @Override
        public final InputLaw create(Options options) {
            return law;
        }
    }

    /** Provides {@code gaussian}. */
    public static final class Normal extends Fixed {
        /** Describes the law. */
        public Normal() {
            super("gaussian", "independent standard normal coordinates", new Gaussian(false, false));
        }
    }

    /** Provides {@code normalized}. */
    public static final class Normalized extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private static final Option<Length> LENGTH =
                Option.choice("length", "1, or that of another Gaussian row over sqrt(d)", Length.ONE);

        private enum Length {
            ONE,
            REDRAWN
        }

        /** Describes the law. */
        public Normalized() {
            super("normalized", "Gaussian, but scaled to length 1 once the label is drawn", LENGTH);
        }

        @Override
        public InputLaw create(Options options) {
            return new Gaussian(true, options.get(LENGTH) == Length.REDRAWN);
        }
    }

    /** Provides {@code sphere}. */
    public static final class Sphere extends Fixed {
        /** Describes the law. */
        public Sphere() {
            super("sphere", "uniform on the sphere of radius sqrt(d)", new Spheres(1, 0));
        }
    }

    /** Provides {@code uniform}. */
    public static final class Uniform extends Fixed {
        /** Describes the law. */
        public Uniform() {
            super(
                    "uniform",
                    "uniform on a cube; not spherical",
                    (x, random) -> Arrays.setAll(x, j -> Math.sqrt(3) * random.nextDouble(-1, 1)));
        }
    }

    /** Provides {@code skewed}. */
    public static final class Skewed extends Fixed {
        /** Describes the law. */
        public Skewed() {
            super(
                    "skewed",
                    "independent centred exponential coordinates; not spherical",
                    (x, random) -> Arrays.setAll(x, j -> -Math.log1p(-random.nextDouble()) - 1));
        }
    }

    /** Provides {@code boolean}. */
    public static final class Signs extends Fixed {
        /** Describes the law. */
        public Signs() {
            super(
                    "boolean",
                    "independent coordinates of -1 or 1; not spherical",
                    (x, random) -> Arrays.setAll(x, j -> random.nextBoolean() ? 1 : -1));
        }
    }

    /** Provides {@code student-t}. */
    public static final class HeavyTailed extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private static final Option<Integer> FREEDOM =
                Option.integer("df", "degrees of freedom; fewer give heavier tails, and 1 is Cauchy's law", 5, 1, 100);

        /** Describes the law. */
        public HeavyTailed() {
            super("student-t", "spherical, with heavy tails", FREEDOM);
        }

        @Override
        public InputLaw create(Options options) {
            return new StudentT(options.get(FREEDOM));
        }
    }

    /** Provides {@code log-normal}. */
    public static final class LogNormal extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private static final Option<Double> SIGMA =
                Option.real("sigma", "the standard deviation of the radius's logarithm", 1, 0.01, 3);

        /** Describes the law. */
        public LogNormal() {
            super("log-normal", "spherical, with a log-normal radius", SIGMA);
        }

        @Override
        public InputLaw create(Options options) {
            return new LogNormalRadius(options.get(SIGMA));
        }
    }

    /** Provides {@code radial-mixture}. */
    public static final class RadialMixture extends AbstractPlugin<InputLaw> implements InputLawProvider {
        private static final Option<Double> RATIO = Option.real("ratio", "the outer radius over the inner", 2, 1, 100);
        private static final Option<Double> WEIGHT =
                Option.real("weight", "chance of the outer sphere", 0.5, 0.001, 0.999);

        /** Describes the law. */
        public RadialMixture() {
            super("radial-mixture", "uniform on one of two spheres", RATIO, WEIGHT);
        }

        @Override
        public InputLaw create(Options options) {
            return new Spheres(options.get(RATIO), options.get(WEIGHT));
        }
    }
}
