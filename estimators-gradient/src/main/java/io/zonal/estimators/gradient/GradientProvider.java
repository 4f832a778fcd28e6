package io.zonal.estimators.gradient;

import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import io.zonal.toolkit.smoothing.Responses;

/** The providers of the local and kernel methods, which share their options. */
public abstract class GradientProvider extends CoreEstimatorProvider {
    private static final String RESPONSE_SUMMARY =
            "what to predict: the label's mean, or its whole law; classes always get their law";
    private static final Option<Responses.Kind> RESPONSE =
            Option.choice("response", RESPONSE_SUMMARY, Responses.Kind.LABEL);
    private static final Option<Integer> ROWS = rows(20_000);

    private GradientProvider(String name, String summary, Traits traits, Option<?>... options) {
        super(name, summary, traits, options);
    }

    private static Option<Integer> rows(int byDefault) {
        return Option.integer("rows", "most rows to use; a larger table is sampled", byDefault, 100, 1_000_000);
    }

    /** Provides {@link Opg}. */
    public static final class ForOpg extends GradientProvider {
        private static final Option<Opg.Gradients> GRADIENTS = Option.choice(
                "gradients",
                "the smoother to differentiate; only local-linear adapts its neighbourhoods",
                Opg.Gradients.LOCAL_LINEAR);

        /** Describes the estimator. */
        public ForOpg() {
            super(
                    "opg",
                    "the outer product of local gradients, with adaptive neighbourhoods",
                    Traits.of(Trait.AUTO_CANDIDATE),
                    RESPONSE,
                    GRADIENTS,
                    ROWS);
        }

        @Override
        public Estimator create(Options options) {
            return new Opg(options.get(RESPONSE), options.get(GRADIENTS), options.get(ROWS), core());
        }
    }

    /** Provides {@link Mave}. */
    public static final class ForMave extends GradientProvider {
        /** Describes the estimator. */
        public ForMave() {
            super(
                    "mave",
                    "the directions in which local linear fits leave the least variance",
                    Traits.of(Trait.REFINER),
                    RESPONSE,
                    ROWS);
        }

        @Override
        public Estimator create(Options options) {
            return new Mave(options.get(RESPONSE), options.get(ROWS), core());
        }
    }

    /** Provides {@link Rfm}. */
    public static final class ForRfm extends GradientProvider {
        private static final Option<Integer> FEWER_ROWS = rows(8_000);
        private static final Option<Integer> LANDMARKS =
                Option.integer("landmarks", "most rows to centre kernels on", 400, 10, 4000);

        /** Describes the estimator. */
        public ForRfm() {
            super(
                    "rfm",
                    "kernel ridge regression that learns its metric from its own gradients",
                    Traits.of(),
                    RESPONSE,
                    FEWER_ROWS,
                    LANDMARKS);
        }

        @Override
        public Estimator create(Options options) {
            return new Rfm(options.get(RESPONSE), options.get(FEWER_ROWS), options.get(LANDMARKS), core());
        }
    }

    /** Provides {@link Refine}. */
    public static final class ForRefine extends GradientProvider {
        private static final Option<Responses.Kind> LAW =
                Option.choice("response", RESPONSE_SUMMARY, Responses.Kind.LAW);
        private static final Option<Integer> STEPS =
                Option.integer("steps", "most steps with each size of basis", 20, 1, 1000);

        /** Describes the estimator. */
        public ForRefine() {
            super(
                    "refine",
                    "sharpens the directions before it by fitting a smooth link",
                    Traits.of(Trait.REFINER, Trait.NEEDS_START, Trait.AUTO_CANDIDATE, Trait.TAKES_WEIGHTS),
                    LAW,
                    STEPS);
        }

        @Override
        public Estimator create(Options options) {
            return new Refine(options.get(LAW), options.get(STEPS), core());
        }
    }
}
