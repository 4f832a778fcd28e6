package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.Transformed;
import io.zonal.diagnostics.LinkChecks;
import io.zonal.tables.Missing;
import io.zonal.tables.Whitening;
import io.zonal.toolkit.chains.Chain;
import io.zonal.validation.directions.Validation;
import java.util.List;
import java.util.Optional;

/** The plugins that some options name, created and checked against each other. */
final class FitPlugins {
    private static final int USUAL_SPECTRUM = 4;

    final Chain estimator;
    final Optional<NamedLink> link;
    final int rank;

    private final Core core;
    private final FitOptions options;
    private final Transformation transformation;
    private volatile boolean transformed;

    /** The user's transformation, where a known link allows the degree. */
    private final class Checked implements Transformation {
        @Override
        public Transformed apply(Problem problem, int degree) {
            check(problem, degree);
            return transformation.apply(problem, degree);
        }

        @Override
        public Transformed applyHermite(Problem problem, int degree) {
            check(problem, degree);
            return transformation.applyHermite(problem, degree);
        }

        @Override
        public boolean isDefault() {
            return options.transformation().isEmpty();
        }

        private void check(Problem problem, int degree) {
            transformed = true;
            problem.link().ifPresent(known -> LinkChecks.checkDegree(problem, known, degree));
        }
    }

    FitPlugins(Services services, FitOptions options, boolean hasGradients) {
        Catalogue catalogue = services.catalogue();
        this.core = services.core();
        this.options = options;
        this.estimator = chain(options.estimator(), hasGradients, catalogue);
        this.link = options.link().map(spec -> new NamedLink(spec, options.inputs(), services));
        Spec labels = options.transformation().orElse(Spec.parse(link.isPresent() ? "optimal" : "learned"));
        this.transformation = catalogue.transformations().create(labels);
        this.rank = options.rank().orElse(link.map(NamedLink::rank).orElse(1));
        estimator.checkRank(rank);
        requireLinkIf(estimator.has(Trait.NEEDS_LINK), "'" + estimator + "'");
        requireLinkIf(
                catalogue.transformations().named(labels.name()).traits().has(Trait.NEEDS_LINK),
                "the transformation '" + labels + "'");
        requireLinkIf(options.inputs().isPresent(), "a law of the inputs");
        if (!options.monotone().isEmpty() && !proposesStarts()) {
            throw new BadInputException(
                            "a monotone model must fit its own indices, so it takes no named estimator, known link or gradients")
                    .mendedBy(Setting.ESTIMATOR);
        }
        if (estimator.has(Trait.NEEDS_ORACLE) && (options.whitening() == Whitening.ON || options.bootstrap() > 0)) {
            throw new BadInputException(
                    "'" + estimator + "' queries a function, so it takes neither whitening nor a bootstrap");
        }
        if (estimator.has(Trait.NEEDS_GRADIENTS) && options.bootstrap() > 0) {
            throw new BadInputException(
                    "'" + estimator + "' works from the mean of the gradients, so it takes no bootstrap");
        }
    }

    /** A gradient says far more than a label, so an estimator that chooses among others gives way to the candidate that reads them. */
    private static Chain chain(List<Spec> specs, boolean hasGradients, Catalogue catalogue) {
        Chain named = new Chain(specs, catalogue);
        return catalogue.estimators().all().stream()
                .filter(plugin -> hasGradients
                        && specs.size() == 1
                        && specs.get(0).toString().equals(specs.get(0).name())
                        && named.has(Trait.CHOOSES_RANK)
                        && !named.has(Trait.NEEDS_GRADIENTS))
                .filter(plugin -> plugin.traits().has(Trait.NEEDS_GRADIENTS)
                        && plugin.traits().has(Trait.AUTO_CANDIDATE))
                .findFirst()
                .map(plugin -> new Chain(Spec.parseChain(plugin.name()), catalogue))
                .orElse(named);
    }

    private void requireLinkIf(boolean needed, String user) {
        if (needed && link.isEmpty()) {
            throw new BadInputException(user + " is of use only with a known link").mendedBy(Setting.LINK);
        }
    }

    void checkOracle(Optional<Oracle> oracle) {
        if (estimator.has(Trait.NEEDS_ORACLE) && oracle.isEmpty()) {
            throw new BadInputException(
                            "'" + estimator
                                    + "' needs a function to query, which a table is not; give it a simulated stream, or call it from Java")
                    .mendedBy(Setting.SIMULATION);
        }
    }

    /** The marks for gaps would not follow the law of the inputs that a known link assumes. */
    Missing missing() {
        return options.missing()
                .orElse(estimator.has(Trait.HANDLES_FILLED_GAPS) && link.isEmpty() ? Missing.FILL : Missing.DROP);
    }

    /** A simulation from a spherical law needs no covariance, which for a wide stream would cost more than the fit. */
    Whitening whitening(boolean isSpherical) {
        return estimator.has(Trait.NEEDS_ORACLE)
                        || (isSpherical
                                && options.whitening() == Whitening.AUTO
                                && !estimator.has(Trait.NEEDS_WHITENED))
                ? Whitening.OFF
                : options.whitening();
    }

    int spectrumDegree() {
        return options.spectrum().orElse(estimator.has(Trait.CHOOSES_RANK) && link.isEmpty() ? USUAL_SPECTRUM : 0);
    }

    /** Returns whether rows will be held out or shuffled, beside what the estimator does by itself. */
    boolean testsOnRows() {
        return estimator.has(Trait.CHOOSES_RANK)
                || options.isRankOpen()
                || options.wantsModel()
                || options.bootstrap() > 0
                || spectrumDegree() > 0;
    }

    /** Adds the rank, the seed, the transformation and, if the estimator needs it, the oracle. */
    Problem complete(Problem bare, Optional<Oracle> oracle) {
        Problem problem = bare.withRank(rank)
                .withSeed(options.seed())
                .withEffort(options.effort())
                .withTransformation(new Checked());
        return estimator.has(Trait.NEEDS_ORACLE) ? problem.withOracle(oracle.orElseThrow()) : problem;
    }

    /** Returns whether the estimator's directions are only a start, beside which the model finds its own. */
    boolean proposesStarts() {
        return estimator.isOnly(Trait.PROPOSES_STARTS) && link.isEmpty();
    }

    boolean isRankOpen() {
        return link.isEmpty()
                && options.rank().isEmpty()
                && (estimator.has(Trait.CHOOSES_RANK) || options.isRankOpen());
    }

    Estimate estimate(Problem problem) {
        boolean chooses = estimator.has(Trait.CHOOSES_RANK);
        boolean open = isRankOpen();
        if (!open && rank == problem.samples().dimension()) {
            problem.warn("the rank equals the number of usable predictors, so there was nothing to estimate");
            return Estimate.of(Subspace.spanning(Matrix.identity(rank)));
        }
        Estimate estimate = open
                ? (chooses ? estimator : new Validation(estimator, core).choosingRank())
                        .estimate(problem.withOpenRank())
                : estimator.estimate(problem);
        if (!transformed) {
            options.transformation()
                    .ifPresent(
                            spec -> problem.warn("'" + estimator + "' does not use the transformation '" + spec + "'"));
        }
        return estimate;
    }
}
