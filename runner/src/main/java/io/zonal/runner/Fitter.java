package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Transformation;
import io.zonal.api.spi.Transformed;
import io.zonal.diagnostics.LinkChecks;
import io.zonal.model.heldout.Validation;
import io.zonal.toolkit.Chain;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;

/** One fit: from a table, through standardised samples and an estimator, back to the user's units. */
final class Fitter {
    private static final int FEWEST_ROWS = 3;

    /** A simulated stream is standardised and checked on this many rows, so that an online estimator reads it once. */
    private static final int HEAD_ROWS = 1 << 18;

    private static final int USUAL_SPECTRUM = 4;

    private final Core core;
    private final Catalogue catalogue;
    private final FitOptions options;
    private final Chain estimator;
    private final Optional<NamedLink> link;
    private final Transformation transformation;
    private final int rank;
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private volatile boolean transformed;

    /** The user's transformation, where a known link allows the degree. */
    private final class Checked implements Transformation {
        @Override
        public Transformed apply(Problem problem, int degree) {
            transformed = true;
            problem.link().ifPresent(known -> LinkChecks.checkDegree(problem, known, degree));
            return transformation.apply(problem, degree);
        }

        @Override
        public Transformed applyHermite(Problem problem, int degree) {
            transformed = true;
            problem.link().ifPresent(known -> LinkChecks.checkDegree(problem, known, degree));
            return transformation.applyHermite(problem, degree);
        }
    }

    Fitter(Host host, FitOptions options) {
        this.core = host.core();
        this.catalogue = host.catalogue();
        this.options = options;
        this.estimator = new Chain(options.estimator(), catalogue);
        this.link = options.link().map(spec -> new NamedLink(spec, options.inputs(), host));
        Spec labels = options.transformation().orElse(Spec.parse(link.isPresent() ? "optimal" : "learned"));
        this.transformation = catalogue.transformations().create(labels);
        this.rank = options.rank().orElse(link.map(NamedLink::rank).orElse(1));
        estimator.checkRank(rank);
        requireLinkIf(estimator.has(Trait.NEEDS_LINK), "'" + estimator + "'");
        requireLinkIf(
                catalogue.transformations().named(labels.name()).traits().has(Trait.NEEDS_LINK),
                "the transformation '" + labels + "'");
        requireLinkIf(options.inputs().isPresent(), "a law of the inputs");
        if (estimator.has(Trait.NEEDS_ORACLE) && (options.whitening() == Whitening.ON || options.bootstrap() > 0)) {
            throw new BadInputException(
                    "'" + estimator + "' queries a function, so it takes neither --whiten on nor --bootstrap");
        }
    }

    private void requireLinkIf(boolean needed, String user) {
        if (needed && link.isEmpty()) {
            throw new BadInputException(user + " is of use only with a known link; name it with --link");
        }
    }

    Fit fit(Table table, Optional<Oracle> oracle) {
        if (estimator.has(Trait.NEEDS_ORACLE) && oracle.isEmpty()) {
            throw new BadInputException(
                    "'" + estimator
                            + "' needs a function to query, which a table is not; give --link, --dim and --samples, or call it from Java");
        }
        options.progress().accept("standardising");
        warnings.addAll(table.warnings());
        int columns = table.features().size();
        Blocks<RawBlock> raw = table.blocks(core.storage());
        long rows = core.samples(raw, AffineMap.identity(columns)).rows();
        if (rows < FEWEST_ROWS) {
            throw new BadInputException("a fit needs at least " + FEWEST_ROWS + " rows, not " + rows);
        }
        Optional<Blocks<RawBlock>> head = table instanceof Simulation stream && rows > HEAD_ROWS
                ? Optional.of(stream.first(HEAD_ROWS).blocks(core.storage()))
                : Optional.empty();
        Standardiser.Result standard = new Standardiser(
                        table.features(), head.isPresent() ? HEAD_ROWS : rows, warnings::add)
                .choose(whitening(table), estimator::has, head.orElse(raw), core.moments());
        Samples samples = core.samples(raw, standard.map()).cached();
        Samples first = head.map(blocks -> core.samples(blocks, standard.map())).orElse(samples);
        check(first, table);
        Problem posed = pose(samples, table);
        Problem blind = estimator.has(Trait.NEEDS_ORACLE) ? posed.withOracle(oracle.orElseThrow()) : posed;
        Problem problem =
                link.map(named -> blind.withLink(named.expand(blind, first))).orElse(blind);
        Optional<LinkChecks> checks = problem.link()
                .filter(known -> options.wantsChecks())
                .map(known -> new LinkChecks(problem, known, first, core, catalogue));
        checks.ifPresent(LinkChecks::checkLabels);

        problem.announce("estimating with " + estimator);
        long start = System.nanoTime();
        Estimate found = estimate(problem);
        Duration spent = Duration.ofNanos(System.nanoTime() - start);

        checks.ifPresent(those -> those.checkSignal(estimator, found.subspace()));
        Problem solved = problem.withSamples(first).withRank(found.subspace().rank());
        Estimate estimate = link.map(named -> found.withNote(named.note())).orElse(found);
        if (options.wantsModel() && estimate.trials().isEmpty() && solved.rank() > 0) {
            estimate = new Validation(estimator, core).check(estimate, solved);
        }
        int degree =
                options.spectrum().orElse(estimator.has(Trait.CHOOSES_RANK) && link.isEmpty() ? USUAL_SPECTRUM : 0);
        Fit.Findings findings =
                new Aftermath(solved, table, head.orElse(raw), standard, options, core).of(estimate, estimator, degree);
        return new Fit(
                estimator.toString(), spent, table, rows, findings, estimate.withNote(standard.note()), warnings);
    }

    /** A simulation from a spherical law needs no covariance, which for a wide stream would cost more than the fit. */
    private Whitening whitening(Table table) {
        boolean spherical = table instanceof Simulation stream && stream.isSpherical();
        return estimator.has(Trait.NEEDS_ORACLE)
                        || (spherical && options.whitening() == Whitening.AUTO && !estimator.has(Trait.NEEDS_WHITENED))
                ? Whitening.OFF
                : options.whitening();
    }

    private void check(Samples head, Table table) {
        int dimension = head.dimension();
        if (!(core.moments().ofLabels(head).covariance().get(0, 0) > 0)) {
            throw new BadInputException("the target '" + table.target() + "' has the same value in every row");
        }
        if (rank > dimension) {
            throw new BadInputException("rank " + rank + " is more than the " + dimension + " usable predictors");
        }
    }

    private Problem pose(Samples samples, Table table) {
        Problem problem = Problem.of(samples)
                .withRank(rank)
                .withClasses(table.classes().size())
                .withSeed(options.seed())
                .withWarningsTo(warnings::add)
                .withProgressTo(options.progress());
        return options.transformation().isPresent()
                ? problem.withTransformation(new Checked())
                : problem.withDefaultTransformation(new Checked());
    }

    private Estimate estimate(Problem problem) {
        boolean chooses = estimator.has(Trait.CHOOSES_RANK);
        boolean open = link.isEmpty() && options.rank().isEmpty() && (chooses || options.isRankOpen());
        if (!open && rank == problem.samples().dimension()) {
            warnings.add("the rank equals the number of usable predictors, so there was nothing to estimate");
            return Estimate.of(Subspace.spanning(Matrix.identity(rank)));
        }
        Estimate estimate = open
                ? (chooses ? estimator : new Validation(estimator, core).choosingRank())
                        .estimate(problem.withOpenRank())
                : estimator.estimate(problem);
        if (!transformed) {
            options.transformation()
                    .ifPresent(
                            spec -> warnings.add("'" + estimator + "' does not use the transformation '" + spec + "'"));
        }
        return estimate;
    }
}
