package io.zonal.estimators.spectral.shrinkage;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.estimators.spectral.shrinkage.Shrinkage.Setting;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The providers of the linear estimators for wide and collinear tables. */
public abstract class ShrinkageProvider extends CoreEstimatorProvider {
    private ShrinkageProvider(String name, String summary, Option<?> option) {
        super(
                name,
                summary,
                Traits.of(Trait.AUTO_CANDIDATE, Trait.HANDLES_WIDE, Trait.HANDLES_COLLINEAR, Trait.TAKES_WEIGHTS)
                        .upToRank(1),
                option);
    }

    /** Provides ridge regression. */
    public static final class ForRidge extends ShrinkageProvider {
        private static final Option<Optional<Double>> PENALTY = Option.real(
                        "penalty",
                        "factor of the squared coefficients of standardised columns, beside the mean squared error",
                        1,
                        0,
                        1e6)
                .orAuto();

        /** More steps of conjugate gradients change nothing under any penalty of use. */
        private static final int STEPS = 500;

        /** Describes the estimator. */
        public ForRidge() {
            super("ridge", "least squares with a penalty, for wide or collinear tables", PENALTY);
        }

        @Override
        public Estimator create(Options options) {
            // From nearly the bare correlations down to the rounding of a spectrum, by factors of about three.
            Stream<Double> penalties = options.get(PENALTY)
                    .map(Stream::of)
                    .orElseGet(() -> IntStream.rangeClosed(0, 24).mapToObj(k -> Math.pow(10, 3 - k / 2.0)));
            return new Shrinkage(
                    name(),
                    penalties
                            .map(penalty -> new Setting(
                                    STEPS, penalty, String.format(Locale.ROOT, "the penalty was %.2g", penalty)))
                            .toList(),
                    core());
        }
    }

    /** Provides partial least squares. */
    public static final class ForPls extends ShrinkageProvider {
        private static final Option<Optional<Integer>> COMPONENTS =
                Option.integer("components", "number of components", 2, 1, 500).orAuto();

        /** Calibrations of spectra seldom use more. */
        private static final int MOST_TRIED = 30;

        /** Describes the estimator. */
        public ForPls() {
            super("pls", "partial least squares, for wide or collinear tables", COMPONENTS);
        }

        @Override
        public Estimator create(Options options) {
            Stream<Integer> counts = options.get(COMPONENTS)
                    .map(Stream::of)
                    .orElseGet(() -> IntStream.rangeClosed(1, MOST_TRIED).boxed());
            return new Shrinkage(
                    name(),
                    counts.map(count -> new Setting(count, 0, "it used at most " + count + " components"))
                            .toList(),
                    core());
        }
    }
}
