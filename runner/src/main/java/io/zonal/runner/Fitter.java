package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.diagnostics.LinkChecks;
import io.zonal.diagnostics.NearCopies;
import io.zonal.model.heldout.Validation;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.DroppedInput;
import io.zonal.tables.reading.GradientProducts;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Standardiser;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** One fit: from a table, through standardised samples and an estimator, back to the user's columns. */
final class Fitter {
    private final Services services;
    private final Core core;
    private final FitOptions options;
    private final Method method;
    private final Optional<GradientProducts> gradients;
    private final Set<String> warnings;

    /** Standardised rows, and how they depend on each other. */
    record Prepared(Scaling scaling, RowStep dependence) {}

    /** What the estimator found and how long it took, with the problem at that rank, on all rows or the start of a stream. */
    record Solved(Prepared rows, Problem problem, Estimate estimate, Duration time) {}

    private record Timed(Estimate estimate, Duration time) {}

    Fitter(Services services, FitOptions options) {
        this(services, options, Optional.empty());
    }

    Fitter(Services services, FitOptions options, Optional<GradientProducts> gradients) {
        this(services, options, gradients, Collections.synchronizedSet(new LinkedHashSet<>()));
        services.catalogue().warning().ifPresent(warnings::add);
    }

    private Fitter(Services services, FitOptions options, Optional<GradientProducts> gradients, Set<String> warnings) {
        this.warnings = warnings;
        this.services = services;
        this.core = services.core();
        this.options = options;
        this.method = new Method(services, options, gradients.isPresent());
        this.gradients = gradients;
    }

    Fit fit(FitInput input) {
        return finish(solve(prepare(input), input.oracle()));
    }

    Prepared prepare(FitInput input) {
        method.checkOracle(input.oracle());
        options.progress().accept("standardising");
        // Without gaps, only a model needs the medians that would fill them.
        boolean mayMeetGaps = options.wantsModel() || input.rows().hasGaps();
        FitRows given = FitRows.of(input, mayMeetGaps ? method.missing() : Missing.DROP, core);
        if (given.hasWeights()) {
            method.estimator.checkTakesWeights();
        }
        Scaling scaling = standardise(given);
        return new Prepared(scaling, RowStep.of(given, scaling, method.testsOnRows(), options, core));
    }

    Solved solve(Prepared prepared, Optional<Oracle> oracle) {
        Scaling scaling = prepared.scaling();
        FitRows rows = prepared.dependence().rows();
        Samples all = core.samples(rows.table().blocks(), scaling.map()).cached();
        Samples head = rows.isStream() ? core.samples(rows.head(), scaling.map()) : all;
        Problem problem = withGradients(pose(all, head, rows.table(), scaling, oracle), rows.table(), scaling)
                .withWeights(rows.hasWeights())
                .withDependentRows(prepared.dependence().note().isPresent());
        Timed found = estimate(problem, head);
        Problem solved =
                problem.withSamples(head).withRank(found.estimate().subspace().rank());
        return new Solved(prepared, solved, validated(found.estimate(), solved), found.time());
    }

    private Fit finish(Solved solved) {
        return assemble(
                solved,
                new NearCopies(
                                solved.problem(),
                                solved.rows().scaling(),
                                solved.rows()
                                        .dependence()
                                        .rows()
                                        .table()
                                        .coding()
                                        .origins(),
                                core)
                        .prune(solved.estimate()));
    }

    Fit assemble(Solved solved, NearCopies.Result pruned) {
        Scaling scaling = solved.rows().scaling();
        return new FitAssembler(solved.problem(), solved.rows().dependence(), method, options, core)
                .assemble(solved.estimate().withNote(scaling.note()), scaling, pruned, solved.time(), warnings);
    }

    private Problem withGradients(Problem problem, CodedTable table, Scaling scaling) {
        if (gradients.isEmpty()) {
            return problem;
        }
        if (!method.estimator.has(Trait.NEEDS_GRADIENTS)) {
            problem.warn("'" + method.estimator + "' does not use the gradients");
            return problem;
        }
        gradients.get().warnings().forEach(problem::warn);
        // A gradient changes with the coordinates as a row of loadings does.
        return problem.withGradientProducts(scaling.toSamples(
                scaling.toSamples(gradients.get().of(table.coding().origins())).transpose()));
    }

    private Scaling standardise(FitRows rows) {
        return new Standardiser(
                        rows.table().coding().origins(),
                        rows.head(),
                        rows.headRows(),
                        rows.rowsStoodFor(),
                        warnings::add)
                .choose(method.whitening(rows.isSpherical()), method.estimator::has, core.moments());
    }

    private Problem pose(Samples all, Samples head, CodedTable table, Scaling scaling, Optional<Oracle> oracle) {
        if (!(core.moments().ofLabels(head).covariance().get(0, 0) > 0)) {
            throw new BadInputException("the target '" + table.target() + "' has the same value in every row");
        }
        if (method.rank > head.dimension()) {
            throw new BadInputException(
                    "rank " + method.rank + " is more than the " + head.dimension() + " usable predictors");
        }
        Problem bare = Problem.of(all)
                .withClasses(table.classes().size())
                .withDroppedInputs(
                        scaling.dropped().stream().map(DroppedInput::input).toList())
                .withWarningsTo(warnings::add)
                .withProgressTo(options.progress());
        Problem blind =
                method.complete(scaling.unmixing().map(bare::withUnmixing).orElse(bare), oracle);
        return method.link
                .map(named -> blind.withLink(named.expand(blind, head)))
                .orElse(blind);
    }

    private Timed estimate(Problem problem, Samples head) {
        Optional<LinkChecks> checks = problem.link()
                .filter(known -> options.wantsChecks())
                .map(known -> new LinkChecks(problem, known, head, core, services.catalogue()));
        checks.ifPresent(LinkChecks::checkLabels);
        problem.announce("estimating with " + method.estimator);
        long start = System.nanoTime();
        Estimate found = method.estimate(problem);
        Duration spent = Duration.ofNanos(System.nanoTime() - start);
        checks.ifPresent(those -> those.checkSignal(method.estimator, found.subspace()));
        return new Timed(method.link.map(named -> found.withNote(named.note())).orElse(found), spent);
    }

    private Estimate validated(Estimate estimate, Problem solved) {
        return options.wantsModel() && estimate.trials().isEmpty() && solved.rank() > 0
                ? new Validation(method.estimator, core).check(estimate, solved)
                : estimate;
    }

    /** Returns a fitter that goes on with this one's warnings, at another rank. */
    Fitter atRank(int rank) {
        return new Fitter(services, options.withRank(rank), gradients, warnings);
    }

    OptionalInt rankOfLink() {
        return method.link.stream().mapToInt(NamedLink::rank).findFirst();
    }
}
