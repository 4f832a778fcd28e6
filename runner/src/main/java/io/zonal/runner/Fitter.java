package io.zonal.runner;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.diagnostics.NearCopies;
import io.zonal.tables.Missing;
import io.zonal.tables.reading.GradientProducts;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Standardiser;
import io.zonal.training.Choice;
import io.zonal.training.Directions;
import io.zonal.training.ModelSearch;
import io.zonal.validation.Signal;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One fit, of one target or of several: from tables, through estimators and a model, back to the user's columns. */
final class Fitter {
    private final Services services;
    private final Core core;
    private final FitOptions options;
    private final Method method;
    private final Optional<GradientProducts> gradients;

    /** Standardised rows of one target, and how they depend on each other. */
    record Prepared(Scaling scaling, RowStep dependence, Optional<Oracle> oracle, Set<String> warnings) {}

    /** What the estimator found for one target, with the problem at that rank, on all rows or the start of a stream. */
    record Solved(Prepared rows, Problem problem, Estimate estimate, Duration time) {}

    /** The model that was chosen, and the rows that it was chosen on. */
    record Modelled(ModelStep step, Choice choice) {}

    /**
     * What all targets share.
     *
     * @param directions those of the estimator, without the near copies
     */
    record Found(List<Solved> targets, NearCopies.Result directions, Optional<Modelled> model) {}

    Fitter(Services services, FitOptions options, Optional<GradientProducts> gradients, int targets) {
        this.services = services;
        this.core = services.core();
        this.options = options;
        // Several targets may share more directions than the estimator finds for one.
        this.method = new Method(
                services,
                targets > 1 && options.rank().isPresent() ? options.withRank(1) : options,
                gradients.isPresent());
        this.gradients = gradients;
    }

    List<Fit> fit(List<FitInput> inputs) {
        List<Prepared> targets =
                SharedRows.of(inputs.stream().map(this::prepare).toList(), options);
        Found found = method.proposesStarts() ? searched(targets) : alongEstimate(targets);
        return IntStream.range(0, targets.size())
                .mapToObj(target -> new FitAssembler(found, target, method, options, core).assemble())
                .toList();
    }

    private Prepared prepare(FitInput input) {
        method.checkOracle(input.oracle());
        options.progress().accept("standardising");
        Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
        services.catalogue().warning().ifPresent(warnings::add);
        // Without gaps, only a model needs the medians that would fill them.
        boolean mayMeetGaps = options.wantsModel() || input.rows().hasGaps();
        FitRows rows = FitRows.of(input, mayMeetGaps ? method.missing() : Missing.DROP, core);
        if (rows.table().hasWeights()) {
            method.estimator.checkTakesWeights();
        }
        Scaling scaling = new Standardiser(
                        rows.table().coding().origins(),
                        rows.head(),
                        rows.start().rows(),
                        rows.rowsStoodFor(),
                        warnings::add)
                .choose(method.whitening(rows.isSpherical()), method.estimator::has, core.moments());
        return new Prepared(
                scaling, RowStep.of(rows, scaling, method.testsOnRows(), options, core), input.oracle(), warnings);
    }

    private EstimatorStep estimators(List<Prepared> targets) {
        return new EstimatorStep(targets, gradients, services, method, options);
    }

    /** A named estimator settles the directions, and the model is a link along them. */
    private Found alongEstimate(List<Prepared> targets) {
        List<Solved> solved = estimators(targets).solve(Problem.Stage.WHOLE);
        NearCopies.Result pruned = pruned(solved);
        Estimate estimate = solved.get(0).estimate();
        if (!options.wantsModel() && estimate.trials().isEmpty()) {
            return new Found(solved, pruned, Optional.empty());
        }
        options.progress().accept("fitting the model");
        ModelStep step = new ModelStep(targets, method, options, core);
        ModelSearch search = step.search(targets.get(0).scaling());
        Choice choice = directions(solved, pruned).map(search::along).orElseGet(search::constant);
        return new Found(solved, pruned, Optional.of(new Modelled(step, choice)));
    }

    /** Gradient descent finds what it can, the estimators propose directions, and one rule chooses among all their models. */
    private Found searched(List<Prepared> targets) {
        EstimatorStep estimators = estimators(targets);
        options.progress().accept("training the ensembles");
        ModelStep step = new ModelStep(targets, method, options, core);
        ModelSearch search = step.search(targets.get(0).scaling());
        double evidence = search.evidence();

        // Cheap moments will do where gradient descent has found a signal, unless the rows are of the kind that moments
        // are made for.
        boolean isDraft = Signal.isClear(evidence, Signal.LEVEL) && estimators.mayDraft();
        List<Solved> solved = estimators.solve(isDraft ? Problem.Stage.DRAFT : Problem.Stage.WHOLE);
        NearCopies.Result pruned = pruned(solved);
        Estimate.Limits limits =
                solved.get(0).estimate().limitsOfModel().orElse(new Estimate.Limits(method.rank, Signal.LEVEL));
        boolean isClear = Signal.isClear(evidence, limits.level());
        if (isDraft
                && (!isClear
                        || directions(solved, pruned).filter(search::standsOut).isPresent())) {
            isDraft = false;
            solved = estimators.solve(Problem.Stage.WHOLE);
            pruned = pruned(solved);
        }

        options.progress().accept("choosing the model");
        if (step.losesColumnsBy(pruned.scaling())) {
            ModelSearch without = step.search(pruned.scaling());
            boolean isAsGood = without.isAboutAsGoodAs(search);
            search = isAsGood ? without : search;
            pruned = isAsGood ? pruned : unpruned(solved);
        }
        Optional<Directions> proposed = isDraft ? Optional.empty() : directions(solved, pruned);
        Choice choice =
                isClear || proposed.isPresent() ? search.best(proposed, limits.highestRank()) : search.constant();
        return new Found(solved, pruned, Optional.of(new Modelled(step, choice)));
    }

    /** The near copies of several targets are left, as each target may need another. */
    private NearCopies.Result pruned(List<Solved> solved) {
        Solved first = solved.get(0);
        List<String> origins = first.rows().dependence().rows().table().coding().origins();
        return solved.size() > 1
                ? unpruned(solved)
                : new NearCopies(first.problem(), first.rows().scaling(), origins, core).prune(first.estimate());
    }

    private static NearCopies.Result unpruned(List<Solved> solved) {
        return new NearCopies.Result(
                solved.get(0).estimate().directions(), solved.get(0).rows().scaling());
    }

    private Optional<Directions> directions(List<Solved> solved, NearCopies.Result pruned) {
        Estimate estimate = solved.get(0).estimate();
        Scaling scaling = pruned.scaling();
        return Optional.of(estimate)
                .filter(any -> pruned.directions().rows() > 0)
                .map(any -> new Directions(
                        estimate.trials().stream()
                                .filter(trial -> trial.role() == Trial.Role.CHOSEN)
                                .map(Trial::estimator)
                                .findFirst()
                                .orElse(method.estimator.toString()),
                        solved.get(0).rows().dependence().rows().table().coding(),
                        scaling.toInputs(pruned.directions()),
                        estimate.foldDirections().stream()
                                .map(found -> scaling.toInputs(found.basis()))
                                .toList()));
    }
}
