package io.zonal.estimators.spectral.inverse;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Option;
import io.zonal.api.spi.Options;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.toolkit.plugin.CoreEstimatorProvider;
import java.util.EnumSet;
import java.util.Optional;

/** The providers of the classical estimators. */
public abstract class Classical extends CoreEstimatorProvider {
    private static final Option<Optional<Integer>> SLICES = Option.integer(
                    "slices",
                    "about how many slices of the target; auto is 3 more than the predictors, and at least 8",
                    8,
                    2,
                    10_000)
            .orAuto();
    private static final Option<RankTests.Choice> TEST = Option.choice(
            "test",
            "how to test the rank; auto permutes where the asymptotic test is unreliable",
            RankTests.Choice.AUTO);
    private static final Option<RankTests.Choice> ONLY_PERMUTATION = Option.choice(
            "test",
            "how to test the rank",
            RankTests.Choice.AUTO,
            EnumSet.complementOf(EnumSet.of(RankTests.Choice.ASYMPTOTIC)));

    private static final Traits TRIED =
            Traits.of(Trait.EQUIVARIANT, Trait.NEEDS_WHITENED, Trait.TAKES_WEIGHTS, Trait.AUTO_CANDIDATE);
    private static final Traits UNTRIED = Traits.of(Trait.EQUIVARIANT, Trait.NEEDS_WHITENED, Trait.TAKES_WEIGHTS);

    private Classical(String name, String summary, Traits traits, Option<?>... options) {
        super(name, summary, traits, options);
    }

    final Estimator create(InverseMethod method, Optional<Integer> slices, Options options) {
        RankTests.Choice test = options().contains(TEST) ? options.get(TEST) : options.get(ONLY_PERMUTATION);
        return new InverseRegression("'" + name() + "'", method, slices, test, core());
    }

    /** Provides {@code sir}. */
    public static final class Sir extends Classical {
        private static final Option<Optional<Selection>> SELECTION = Option.choice(
                        "predictors",
                        "use all, or only those whose means differ between slices; auto is all, unless 'sparsity' is set",
                        Selection.ALL)
                .orAuto();
        private static final Option<Optional<Integer>> SPARSITY = Option.integer(
                        "sparsity", "how many predictors to keep", 1, 1, 100_000)
                .orAuto();

        private enum Selection {
            ALL,
            SPARSE
        }

        /** Describes the estimator. */
        public Sir() {
            super(
                    "sir",
                    "sliced inverse regression: how the mean of x moves with y",
                    TRIED,
                    SLICES,
                    TEST,
                    SELECTION,
                    SPARSITY);
        }

        private static boolean isSparse(Options options) {
            return options.get(SELECTION)
                    .map(Selection.SPARSE::equals)
                    .orElse(options.get(SPARSITY).isPresent());
        }

        @Override
        public Traits traits(Options options) {
            return isSparse(options) ? Traits.of(Trait.NEEDS_UNROTATED) : traits();
        }

        @Override
        public Estimator create(Options options) {
            if (isSparse(options) && options.get(TEST) != RankTests.Choice.AUTO) {
                throw new BadInputException(
                        "sparse 'sir' has no 'test'; leave the rank open instead, and held-out rows will choose it");
            }
            if (!isSparse(options) && options.get(SPARSITY).isPresent()) {
                throw new BadInputException("'sparsity' does not go with predictors=all");
            }
            Estimator sir = create(InverseMethod.SIR, options.get(SLICES), options);
            return isSparse(options) ? new Screened(options.get(SPARSITY).orElse(0), sir, core()) : sir;
        }
    }

    /** Provides {@code save}. */
    public static final class Save extends Classical {
        /** Describes the estimator. */
        public Save() {
            super(
                    "save",
                    "sliced average variance estimation: how the covariance of x moves with y",
                    TRIED,
                    SLICES,
                    TEST);
        }

        @Override
        public Estimator create(Options options) {
            return create(InverseMethod.SAVE, options.get(SLICES), options);
        }
    }

    /** Provides {@code directional}. */
    public static final class Directional extends Classical {
        /** Describes the estimator. */
        public Directional() {
            super(
                    "directional",
                    "directional regression, which joins what sir and save see",
                    UNTRIED,
                    SLICES,
                    ONLY_PERMUTATION);
        }

        @Override
        public Estimator create(Options options) {
            return create(InverseMethod.DIRECTIONAL, options.get(SLICES), options);
        }
    }

    /** Provides {@code response-conditional}. */
    public static final class ResponseConditional extends Classical {
        private static final Option<Optional<Integer>> WIDE_SLICES = Option.integer(
                        "slices",
                        "slices of the target; auto is up to 10, with 20 rows per predictor in each",
                        2,
                        2,
                        10_000)
                .orAuto();

        /** Describes the estimator. */
        public ResponseConditional() {
            super(
                    "response-conditional",
                    "the span of the least-squares slopes within slices of y",
                    UNTRIED,
                    WIDE_SLICES,
                    ONLY_PERMUTATION);
        }

        @Override
        public Estimator create(Options options) {
            return create(InverseMethod.RESPONSE_CONDITIONAL, options.get(WIDE_SLICES), options);
        }
    }

    /** Provides {@code phd}. */
    public static final class Phd extends Classical {
        private static final Option<Response> RESPONSE =
                Option.choice("response", "the label, or its residual from least squares", Response.RESIDUAL);

        private enum Response {
            LABEL,
            RESIDUAL
        }

        /** Describes the estimator. */
        public Phd() {
            super("phd", "principal Hessian directions: where y curves most", TRIED, RESPONSE, TEST);
        }

        @Override
        public Estimator create(Options options) {
            return create(
                    options.get(RESPONSE) == Response.LABEL ? InverseMethod.PHD_LABEL : InverseMethod.PHD_RESIDUAL,
                    Optional.empty(),
                    options);
        }
    }
}
