package io.zonal.runner;

import com.google.common.collect.Streams;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.TableFacts;
import io.zonal.api.spi.Trait;
import io.zonal.diagnostics.LinkChecks;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.DroppedInput;
import io.zonal.tables.reading.GradientProducts;
import io.zonal.tables.scaling.Scaling;
import io.zonal.toolkit.scatter.Ellipticity;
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
    private final FitPlugins plugins;
    private final FitOptions options;
    private final Core core;

    /** All samples of a target, and all of them again or the start of their stream. */
    private record Posed(Prepared rows, Samples all, Samples head) {}

    EstimatorStep(
            List<Prepared> prepared,
            Optional<GradientProducts> gradients,
            Services services,
            FitPlugins plugins,
            FitOptions options) {
        this.gradients = gradients;
        this.services = services;
        this.plugins = plugins;
        this.options = options;
        this.core = services.core();
        this.targets = prepared.stream().map(this::posed).toList();
    }

    private Posed posed(Prepared prepared) {
        FitRows rows = prepared.dependence().rows();
        Samples all =
                core.samples(rows.table().blocks(), prepared.scaling().map()).cached();
        Samples head =
                rows.isStream() ? core.samples(rows.head(), prepared.scaling().map()) : all;
        if (!(core.moments().ofLabels(head).covariance().get(0, 0) > 0)) {
            throw new BadInputException("the target '" + rows.table().target() + "' has the same value in every row");
        }
        int rank = options.rank().orElse(plugins.rank);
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
                && plugins.isRankOpen()
                && options.effort() != Effort.THOROUGH
                && (head.rows() < Folds.FEWEST_ROWS
                        || Ellipticity.isFar(Problem.of(head).withSeed(options.seed()), core));
    }

    List<Solved> solve(Problem.Stage stage) {
        return targets.size() == 1
                ? List.of(solve(targets.get(0), plugins, stage))
                : pooled(targets.stream().map(this::alone).toList());
    }

    private Solved solve(Posed target, FitPlugins chosen, Problem.Stage stage) {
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
                && found.comparison().trials().isEmpty()
                && solved.rank() > 0;
        return new Solved(
                target.rows(),
                solved,
                isChecked ? new Validation(chosen.estimator, core).check(noted, solved) : noted,
                spent);
    }

    private Problem pose(Posed target, FitPlugins chosen) {
        Scaling scaling = target.rows().scaling();
        CodedTable table = target.rows().table();
        Problem bare = Problem.of(target.all())
                .withWarningsTo(target.rows().warnings()::add)
                .withProgressTo(options.progress(), null);
        Problem blind = chosen.complete(
                bare.withFacts(new TableFacts(
                        table.classes().size(),
                        table.hasWeights(),
                        target.rows().dependence().note().isPresent(),
                        scaling.dropped().stream().map(DroppedInput::input).toList(),
                        scaling.unmixing(),
                        gradients.flatMap(given -> inSamples(given, table, scaling, bare)))),
                target.rows().oracle());
        return chosen.link
                .map(named -> blind.withLink(named.expand(blind, target.head())))
                .orElse(blind);
    }

    /** A gradient changes with the coordinates as a row of loadings does. */
    private Optional<Matrix> inSamples(GradientProducts given, CodedTable table, Scaling scaling, Problem problem) {
        if (!plugins.estimator.has(Trait.NEEDS_GRADIENTS)) {
            problem.warn("'" + plugins.estimator + "' does not use the gradients");
            return Optional.empty();
        }
        given.warnings().forEach(problem::warn);
        return Optional.of(scaling.toSamples(
                scaling.toSamples(given.of(table.coding().origins())).transpose()));
    }

    /** A given rank is that of all targets together, so one target gets as much of it as the estimator can find. */
    private Solved alone(Posed target) {
        for (int rank = options.rank().orElse(1); rank > 1; rank--) {
            try {
                return solve(target, new FitPlugins(services, options.withRank(rank), false), Problem.Stage.WHOLE);
            } catch (BadInputException tooHigh) {
                // A fault that a lower rank does not mend is thrown at rank 1.
            }
        }
        return solve(target, plugins, Problem.Stage.WHOLE);
    }

    private List<Solved> pooled(List<Solved> solved) {
        List<SharedDirections.Target> alone = solved.stream()
                .map(own -> new SharedDirections.Target(
                        own.rows().table().target(),
                        own.problem(),
                        own.estimate().subspace(),
                        own.estimate().comparison().byFold()))
                .toList();
        Consumer<String> warn = warning -> solved.forEach(own -> own.problem().warn(warning));
        alone.stream()
                .filter(target -> target.directions().rank() == 0)
                .forEach(target -> warn.accept("alone, '" + target.name() + "' shows no dependence on the predictors"));
        List<Estimate> shared = new SharedDirections(alone, core)
                .estimates(
                        options.rank().isPresent()
                                ? options.rank()
                                : plugins.link.stream()
                                        .mapToInt(NamedLink::rank)
                                        .findFirst());
        int rank = shared.get(0).subspace().rank();
        if (rank < options.rank().orElse(0) && !plugins.proposesStarts()) {
            warn.accept("the estimator found only " + rank + " directions for all targets together");
        }
        return Streams.zip(
                        solved.stream(),
                        shared.stream(),
                        (own, estimate) -> new Solved(
                                own.rows(),
                                own.problem().withRank(rank),
                                own.estimate()
                                        .comparison()
                                        .limits()
                                        .map(estimate.comparison()::withLimits)
                                        .map(estimate::withComparison)
                                        .orElse(estimate),
                                own.time()))
                .toList();
    }
}
