package io.zonal.runner;

import com.google.common.collect.Streams;
import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trait;
import io.zonal.diagnostics.LinkChecks;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.DroppedInput;
import io.zonal.tables.reading.GradientProducts;
import io.zonal.tables.scaling.Scaling;
import io.zonal.toolkit.Ellipticity;
import io.zonal.validation.Folds;
import io.zonal.validation.directions.SharedDirections;
import io.zonal.validation.directions.Validation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs the estimator on the standardised rows of each target. Several targets each get their own directions, which are then pooled. */
final class EstimatorStep {
    private final List<Posed> targets;
    private final Optional<GradientProducts> gradients;
    private final Services services;
    private final Method method;
    private final FitOptions options;
    private final Core core;

    /** All samples of a target, and all of them again or the start of their stream. */
    private record Posed(Fitter.Prepared rows, Samples all, Samples head) {}

    EstimatorStep(
            List<Fitter.Prepared> prepared,
            Optional<GradientProducts> gradients,
            Services services,
            Method method,
            FitOptions options) {
        this.gradients = gradients;
        this.services = services;
        this.method = method;
        this.options = options;
        this.core = services.core();
        this.targets = prepared.stream().map(this::posed).toList();
    }

    private Posed posed(Fitter.Prepared prepared) {
        FitRows rows = prepared.dependence().rows();
        Samples all =
                core.samples(rows.table().blocks(), prepared.scaling().map()).cached();
        Samples head =
                rows.isStream() ? core.samples(rows.head(), prepared.scaling().map()) : all;
        if (!(core.moments().ofLabels(head).covariance().get(0, 0) > 0)) {
            throw new BadInputException("the target '" + rows.table().target() + "' has the same value in every row");
        }
        int rank = options.rank().orElse(method.rank);
        if (rank > head.dimension()) {
            throw new BadInputException(
                    "rank " + rank + " is more than the " + head.dimension() + " usable predictors");
        }
        return new Posed(prepared, all, head);
    }

    /** Returns whether the user left the search open, for one target whose predictors are not as the moments assume. */
    boolean mayDraft() {
        Samples head = targets.get(0).head();
        return targets.size() == 1
                && method.isRankOpen()
                && options.effort() != Effort.THOROUGH
                && (head.rows() < Folds.FEWEST_ROWS
                        || Ellipticity.isFar(Problem.of(head).withSeed(options.seed()), core));
    }

    List<Fitter.Solved> solve(Problem.Stage stage) {
        return targets.size() == 1
                ? List.of(solve(targets.get(0), method, stage))
                : pooled(targets.stream().map(this::alone).toList());
    }

    private Fitter.Solved solve(Posed target, Method chosen, Problem.Stage stage) {
        Problem problem = pose(target, chosen).withStage(stage);
        Optional<LinkChecks> checks = problem.link()
                .filter(known -> options.wantsChecks())
                .map(known -> new LinkChecks(problem, known, target.head(), core, services.catalogue()));
        checks.ifPresent(LinkChecks::checkLabels);
        problem.announce("estimating with " + chosen.estimator);
        long start = System.nanoTime();
        Estimate found = chosen.estimate(problem);
        Duration spent = Duration.ofNanos(System.nanoTime() - start);
        checks.ifPresent(those -> those.checkSignal(chosen.estimator, found.subspace()));
        Estimate noted = chosen.link.map(named -> found.withNote(named.note())).orElse(found);
        Problem solved = problem.withSamples(target.head())
                .withRank(found.subspace().rank())
                .withStage(Problem.Stage.WHOLE);
        boolean isChecked = options.wantsModel()
                && !chosen.proposesStarts()
                && found.trials().isEmpty()
                && solved.rank() > 0;
        return new Fitter.Solved(
                target.rows(),
                solved,
                isChecked ? new Validation(chosen.estimator, core).check(noted, solved) : noted,
                spent);
    }

    private Problem pose(Posed target, Method chosen) {
        Scaling scaling = target.rows().scaling();
        CodedTable table = target.rows().dependence().rows().table();
        Problem bare = Problem.of(target.all())
                .withClasses(table.classes().size())
                .withDroppedInputs(
                        scaling.dropped().stream().map(DroppedInput::input).toList())
                .withWarningsTo(target.rows().warnings()::add)
                .withProgressTo(options.progress());
        Problem blind = chosen.complete(
                scaling.unmixing().map(bare::withUnmixing).orElse(bare),
                target.rows().oracle());
        Problem linked = chosen.link
                .map(named -> blind.withLink(named.expand(blind, target.head())))
                .orElse(blind);
        return withGradients(linked, table, scaling)
                .withWeights(table.hasWeights())
                .withDependentRows(target.rows().dependence().note().isPresent());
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

    /** A given rank is that of all targets together, so one target gets as much of it as the estimator can find. */
    private Fitter.Solved alone(Posed target) {
        for (int rank = options.rank().orElse(1); rank > 1; rank--) {
            try {
                return solve(target, new Method(services, options.withRank(rank), false), Problem.Stage.WHOLE);
            } catch (BadInputException tooHigh) {
                // A fault that a lower rank does not mend is thrown at rank 1.
            }
        }
        return solve(target, method, Problem.Stage.WHOLE);
    }

    private List<Fitter.Solved> pooled(List<Fitter.Solved> solved) {
        List<SharedDirections.Target> alone = solved.stream()
                .map(own -> new SharedDirections.Target(
                        own.rows().dependence().rows().table().target(),
                        own.problem(),
                        own.estimate().subspace(),
                        own.estimate().foldDirections()))
                .toList();
        Consumer<String> warn = warning -> solved.forEach(own -> own.problem().warn(warning));
        alone.stream()
                .filter(target -> target.directions().rank() == 0)
                .forEach(target -> warn.accept("alone, '" + target.name() + "' shows no dependence on the predictors"));
        List<Estimate> shared = new SharedDirections(alone, core)
                .estimates(
                        options.rank().isPresent()
                                ? options.rank()
                                : method.link.stream().mapToInt(NamedLink::rank).findFirst());
        int rank = shared.get(0).subspace().rank();
        if (rank < options.rank().orElse(0) && !method.proposesStarts()) {
            warn.accept("the estimator found only " + rank + " directions for all targets together");
        }
        return Streams.zip(
                        solved.stream(),
                        shared.stream(),
                        (own, estimate) -> new Fitter.Solved(
                                own.rows(),
                                own.problem().withRank(rank),
                                own.estimate()
                                        .limitsOfModel()
                                        .map(estimate::asStartForModel)
                                        .orElse(estimate),
                                own.time()))
                .toList();
    }
}
