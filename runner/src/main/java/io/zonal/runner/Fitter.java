package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Trial;
import io.zonal.diagnostics.NearCopies;
import io.zonal.diagnostics.ResidualEnergy;
import io.zonal.tables.Missing;
import io.zonal.tables.reading.GradientProducts;
import io.zonal.tables.reading.NumberedClasses;
import io.zonal.tables.reading.PositiveClass;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.scaling.Scaling;
import io.zonal.tables.scaling.Standardiser;
import io.zonal.toolkit.Tyler;
import io.zonal.training.Choice;
import io.zonal.training.Codes;
import io.zonal.training.Directions;
import io.zonal.training.ModelSearch;
import io.zonal.validation.Folds;
import io.zonal.validation.Signal;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** One fit, of one target or of several: from tables, through estimators and a model, back to the user's columns. */
final class Fitter {
    private final Services services;
    private final Core core;
    private final FitOptions options;
    private final Method method;
    private final Optional<GradientProducts> gradients;

    /** Standardised rows of one target, and how they depend on each other. */
    record Prepared(
            Scaling scaling, RowStep dependence, TypedColumn target, Optional<Oracle> oracle, Set<String> warnings) {
        Prepared with(RowStep other) {
            return new Prepared(scaling, other, target, oracle, warnings);
        }
    }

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

    List<Fit> fit(List<FitInput> given) {
        // A family that the user named says what the target is.
        boolean mayBeClasses =
                List.of(Family.AUTO, Family.BINOMIAL, Family.MULTINOMIAL).contains(options.family())
                        && method.link.isEmpty();
        List<FitInput> inputs = given.stream()
                .map(input -> mayBeClasses ? input.with(NumberedClasses.applyTo(input.rows(), core.storage())) : input)
                .map(input -> options.positive()
                        .map(name -> input.with(PositiveClass.applyTo(input.rows(), name)))
                        .orElse(input))
                .toList();
        Found found = method.proposesStarts() ? searched(inputs, true) : alongEstimate(inputs, method.testsOnRows());
        return IntStream.range(0, inputs.size())
                .mapToObj(target -> new FitAssembler(found, target, method, options, core).assemble())
                .toList();
    }

    /** Takes whether rows will be held out or shuffled. */
    private List<Prepared> prepare(List<FitInput> inputs, boolean isTested) {
        return SharedRows.of(
                inputs.stream().map(input -> prepare(input, isTested)).toList(), options);
    }

    private Prepared prepare(FitInput input, boolean isTested) {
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
                .choose(
                        method.whitening(rows.isSpherical()),
                        method.estimator::has,
                        core.moments(),
                        plain ->
                                Tyler.inPlaceOf(plain, rows.head(), rows.start().rows(), core));
        return new Prepared(
                scaling,
                RowStep.of(rows, scaling, isTested, options, core),
                input.rows().target(),
                input.oracle(),
                warnings);
    }

    private EstimatorStep estimators(List<Prepared> targets) {
        return new EstimatorStep(targets, gradients, services, method, options);
    }

    /** A named estimator settles the directions, and the model is a link along them. */
    private Found alongEstimate(List<FitInput> inputs, boolean isTested) {
        List<Prepared> targets = prepare(inputs, isTested);
        List<Solved> solved = estimators(targets).solve(Problem.Stage.WHOLE);
        // Only now is it known that the estimator tests the rank, which must allow for dependent rows.
        if (!isTested
                && options.wantsChecks()
                && !solved.get(0).estimate().rankTests().isEmpty()
                && targets.get(0).dependence().hasUnnoticed(targets.get(0).scaling(), options, core)) {
            return alongEstimate(inputs, true);
        }
        NearCopies.Result pruned = pruned(solved);
        Estimate estimate = solved.get(0).estimate();
        if (!options.wantsModel() && estimate.trials().isEmpty()) {
            return new Found(solved, pruned, Optional.empty());
        }
        options.progress().accept("fitting the model");
        ModelStep step = new ModelStep(targets, method, options, core);
        ModelSearch search = step.search(targets.get(0).scaling());
        Choice choice = directions(solved, pruned)
                .map(found -> unseen(found, targets, step))
                .map(search::along)
                .orElseGet(search::constant);
        return new Found(solved, pruned, Optional.of(new Modelled(step, choice)));
    }

    /** Gradient descent finds what it can, the estimators propose directions, and one rule chooses among all their models. */
    private Found searched(List<FitInput> inputs, boolean looksForCodes) {
        List<Prepared> targets = prepare(inputs, true);
        EstimatorStep estimators = estimators(targets);
        options.progress().accept("training the ensembles");
        ModelStep step = new ModelStep(targets, method, options, core);
        ModelSearch search = step.search(targets.get(0).scaling());
        List<TypedColumn> predictors = inputs.get(0).rows().predictors();
        List<Codes.Found> codes = search.codes(column -> looksForCodes
                && predictors.get(column).mayBeNames()
                && !options.monotone().containsKey(predictors.get(column).name()));
        if (!codes.isEmpty()) {
            return searched(inputs.stream().map(input -> input.withCodes(codes)).toList(), false);
        }
        double evidence = search.evidence();

        // Cheap moments will do where gradient descent has found a signal, unless the rows are of the kind that moments
        // are made for.
        boolean isDraft = Signal.isClear(evidence, Signal.LEVEL) && estimators.mayDraft();
        List<Solved> solved = estimators.solve(isDraft ? Problem.Stage.DRAFT : Problem.Stage.WHOLE);
        NearCopies.Result pruned = pruned(solved);
        Estimate.Limits limits =
                solved.get(0).estimate().limitsOfModel().orElse(new Estimate.Limits(method.rank, Signal.LEVEL));
        if (isDraft
                && (!Signal.isClear(evidence, limits.level())
                        || directions(solved, pruned).filter(search::standsOut).isPresent())) {
            isDraft = false;
            solved = estimators.solve(Problem.Stage.WHOLE);
            pruned = pruned(solved);
        }

        options.progress().accept("choosing the model");
        List<Solved> further = further(solved);
        // Forward folds score the very rows that those directions were fitted to.
        if (!further.isEmpty()
                && step.clock.isEmpty()
                && search.prefers(
                        directions(further, unpruned(further)).orElseThrow(),
                        directions(solved, pruned).orElseThrow())) {
            solved = further;
            pruned = pruned(solved);
        }
        if (step.losesColumnsBy(pruned.scaling())) {
            ModelSearch without = step.search(pruned.scaling());
            boolean isAsGood = without.isAboutAsGoodAs(search);
            search = isAsGood ? without : search;
            pruned = isAsGood ? pruned : unpruned(solved);
        }
        Optional<Directions> proposed =
                isDraft ? Optional.empty() : directions(solved, pruned).map(found -> unseen(found, targets, step));
        Choice choice = search.best(proposed, limits);
        if (choice.isAlong() && targets.size() == 1 && method.isRankOpen() && options.wantsChecks() && !isDraft) {
            ResidualEnergy.check(
                    solved.get(0).problem(), solved.get(0).estimate().subspace(), core);
        }
        return new Found(solved, pruned, Optional.of(new Modelled(step, choice)));
    }

    /** Returns the further directions that the estimator of a lone target offers, if it does. */
    private static List<Solved> further(List<Solved> solved) {
        Solved first = solved.get(0);
        return first.estimate().further().stream()
                .map(more -> new Solved(
                        first.rows(), first.problem().withRank(more.subspace().rank()), more, first.time()))
                .toList();
    }

    /** The folds of the estimators lie among later rows. So for forward folds, they are asked again on the rows before those. */
    private Directions unseen(Directions directions, List<Prepared> targets, ModelStep step) {
        if (step.clock.isEmpty()) {
            return directions;
        }
        FitOptions atRank = options.withRank(directions.all().rows()).withModel(false);
        List<Prepared> earlier = targets.stream()
                .map(rows -> new Prepared(
                        rows.scaling(),
                        rows.dependence()
                                .before(
                                        step.clock.get().column(),
                                        step.clock.get().origin()),
                        rows.target(),
                        rows.oracle(),
                        ConcurrentHashMap.newKeySet()))
                .toList();
        List<Matrix> byFold;
        try {
            Matrix found = new EstimatorStep(
                            earlier,
                            gradients,
                            services,
                            new Method(
                                    services, targets.size() > 1 ? atRank.withRank(1) : atRank, gradients.isPresent()),
                            atRank)
                    .solve(Problem.Stage.WHOLE)
                    .get(0)
                    .estimate()
                    .directions();
            byFold = Collections.nCopies(
                    found.rows() == directions.all().rows() ? Folds.COUNT : 0,
                    targets.get(0).scaling().toInputs(found));
        } catch (BadInputException tooFew) {
            byFold = List.of();
        }
        return new Directions(directions.name(), directions.coding(), directions.all(), byFold);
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
