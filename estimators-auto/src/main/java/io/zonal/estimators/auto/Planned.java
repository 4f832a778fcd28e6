package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Plugin;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.api.spi.Traits;
import io.zonal.planner.Goal;
import io.zonal.planner.Recipes;
import io.zonal.toolkit.Chain;
import io.zonal.toolkit.Refinement;
import io.zonal.toolkit.Responses;
import io.zonal.toolkit.Smoothers;
import io.zonal.toolkit.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * What {@code auto} does when the link is known. It runs the planner's recipe for fewest samples, and every plugin that needs a
 * link. It keeps the directions along which a smooth link fits best, and refines them if that gains more than overfitting would.
 */
record Planned(KnownLink link, int highestDegree, Catalogue catalogue, Core core) implements Estimator {

    private static final String PLAN = "the plan";

    /** A few minutes of one core. */
    private static final double WORK_LIMIT = 5e12;

    /** A refiner may take some seconds. */
    private static final double REFINING_WORK = 2e11;

    /** Fitting directions to noise gains about a unit of deviance for each of their entries, but not this many. */
    private static final double BEYOND_OVERFITTING = 3;

    /** With this many rows for each entry it gains twice as much, and with fewer it nearly interpolates. */
    private static final double SCARCE_ROWS_PER_ENTRY = 15;

    /** What an estimator found, and the warnings that are passed on if it wins. */
    private record Attempt(String name, Estimate estimate, List<String> warnings) {}

    @Override
    public Estimate estimate(Problem problem) {
        List<BadInputException> refusals = new ArrayList<>();
        List<Attempt> attempts = new ArrayList<>();
        attempt(PLAN, this::followPlan, problem, refusals).ifPresent(attempts::add);
        for (Plugin<Estimator> plugin : catalogue.estimators().all()) {
            Traits traits = plugin.traits();
            if (traits.has(Trait.NEEDS_LINK)
                    && !traits.has(Trait.NEEDS_START)
                    && traits.highestRank() >= link.link().rank()) {
                attempt(plugin.name(), posed -> withinLimit(Spec.parse(plugin.name()), posed), problem, refusals)
                        .ifPresent(attempts::add);
            }
        }
        if (attempts.isEmpty()) {
            throw refusals.get(0);
        }
        List<Candidate> refiners =
                Candidates.in(catalogue, Trait.AUTO_CANDIDATE, highestDegree, problem.hasWeights()).refiners().stream()
                        .filter(refiner -> refiner.reaches(problem.rank())
                                && refiner.step().work(problem).orElse(0)
                                        <= problem.effort().budget(REFINING_WORK))
                        .toList();
        if (attempts.size() == 1 && refiners.isEmpty()) {
            return announced(attempts.get(0), problem);
        }
        Smoothers smoothers = new Refinement(problem, Responses.Kind.LAW, core).smoothers();
        ToDoubleFunction<Attempt> deviance = attempt -> smoothers.samples().rows()
                * smoothers.best(attempt.estimate.subspace()).loss();
        double entries = (double) problem.rank() * problem.samples().dimension();
        double overfit = entries
                * (1 + SCARCE_ROWS_PER_ENTRY * entries / smoothers.samples().rows());
        // The plan uses one moment of the link, and the others all of it, so they win a close decision.
        Attempt best = attempts.size() == 1
                ? attempts.get(0)
                : Collections.min(
                        attempts,
                        Comparator.comparingDouble(attempt ->
                                deviance.applyAsDouble(attempt) + (attempt.name.equals(PLAN) ? overfit : 0)));
        double toBeat = deviance.applyAsDouble(best) - BEYOND_OVERFITTING * overfit;
        Estimate start = announced(best, problem);
        return refiners.stream()
                .flatMap(refiner ->
                        attempt(refiner.name(), refiner.step(), problem.withStart(start.subspace()), refusals).stream())
                .filter(refined -> deviance.applyAsDouble(refined) < toBeat)
                .findFirst()
                .map(refined -> start.withSubspace(refined.estimate.subspace())
                        .withEigenvalues()
                        .withNote(refined.name + " improved on that"))
                .orElse(start);
    }

    private static Optional<Attempt> attempt(
            String name, Estimator estimator, Problem problem, List<BadInputException> refusals) {
        List<String> warnings = Collections.synchronizedList(new ArrayList<>());
        try {
            return Optional.of(new Attempt(name, estimator.estimate(problem.withWarningsTo(warnings::add)), warnings));
        } catch (BadInputException refusal) {
            refusals.add(refusal);
            return Optional.empty();
        }
    }

    private static Estimate announced(Attempt winner, Problem problem) {
        winner.warnings.forEach(problem::warn);
        return winner.estimate;
    }

    private Estimate withinLimit(Spec spec, Problem problem) {
        Step step = Step.of(spec, catalogue);
        double work = step.work(problem).orElse(0);
        if (work > problem.effort().budget(WORK_LIMIT)) {
            problem.skip(new Skipped(spec.toString(), Effort.covering(work, WORK_LIMIT)));
            throw new BadInputException("'" + spec + "' would take long; name it to run it");
        }
        return step.estimate(problem).withNote(spec + " did best among the estimators that use the link");
    }

    private Estimate followPlan(Problem problem) {
        Recipes planner = new Recipes(link, problem.samples().dimension(), catalogue);
        List<Recipes.Recipe> recipes = planner.ranked(Goal.SAMPLES, problem.rank()).stream()
                .filter(recipe -> recipe.degree() <= highestDegree)
                .toList();
        if (recipes.isEmpty()) {
            throw new BadInputException(
                    "the planner finds no degree up to " + highestDegree + " at which this link reveals "
                            + (problem.rank() == 1 ? "a direction" : problem.rank() + " directions"));
        }
        Recipes.Recipe chosen = recipes.stream()
                .filter(recipe ->
                        new Chain(recipe.chain(), catalogue).work(problem).orElse(0)
                                <= problem.effort().budget(WORK_LIMIT))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "the plan calls for " + recipes.get(0) + ", which would take long; name it to run it"));
        if (!chosen.equals(recipes.get(0))) {
            problem.skip(new Skipped(
                    recipes.get(0) + ", which needs the fewest rows",
                    Effort.covering(
                            new Chain(recipes.get(0).chain(), catalogue)
                                    .work(problem)
                                    .orElse(0),
                            WORK_LIMIT)));
        }
        Problem posed = planner.frugalTransformation(chosen, problem.rank())
                .map(catalogue.transformations()::create)
                .map(problem::preferring)
                .orElse(problem);
        return new Chain(chosen.chain(), catalogue).estimate(posed).withNote("following the plan: " + chosen);
    }
}
