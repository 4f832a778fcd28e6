package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Effort;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Skipped;
import io.zonal.api.spi.Spec;
import io.zonal.api.spi.Trait;
import io.zonal.planner.Goal;
import io.zonal.planner.Recipes;
import io.zonal.toolkit.chains.Chain;
import io.zonal.toolkit.chains.ChainStep;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoothers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * What {@code auto} does when the link is known. It runs the planner's recipe for fewest samples, and every plugin that needs a
 * link. It keeps the directions along which a smooth link fits best, and refines them if that gains more than overfitting would.
 */
record Planned(KnownLink link, int highestDegree, Catalogue catalogue, Core core) implements Estimator {

    /** Further recipes are tried while each takes a fraction of a second. */
    private static final double SPARE_WORK = 1e10;

    private static final int OTHER_RECIPES = 3;

    /** A few minutes of one core. */
    private static final double WORK_LIMIT = 5e12;

    /** A refiner may take some seconds. */
    private static final double REFINING_WORK = 2e11;

    /** Fitting directions to noise gains about a unit of deviance for each of their entries, but not this many. */
    private static final double BEYOND_OVERFITTING = 3;

    /** With this many rows for each entry it gains twice as much, and with fewer it nearly interpolates. */
    private static final double SCARCE_ROWS_PER_ENTRY = 15;

    /** What an estimator found, and the warnings that are passed on if it wins. */
    private record Attempt(Estimate estimate, List<String> warnings) {}

    @Override
    public Estimate estimate(Problem problem) {
        List<BadInputException> refusals = new ArrayList<>();
        Optional<Attempt> planned = attempt(this::followPlan, problem, refusals);
        List<Attempt> ofWholeLink = catalogue.estimators().all().stream()
                .filter(plugin -> plugin.traits().has(Trait.NEEDS_LINK)
                        && !plugin.traits().has(Trait.NEEDS_START)
                        && plugin.traits().highestRank() >= link.link().rank())
                .flatMap(plugin ->
                        attempt(posed -> withinLimit(Spec.parse(plugin.name()), posed), problem, refusals).stream())
                .toList();
        List<Attempt> attempts =
                Stream.concat(ofWholeLink.stream(), planned.stream()).toList();
        if (attempts.isEmpty()) {
            throw refusals.get(0);
        }
        List<Candidate> refiners =
                Candidates.in(
                                catalogue,
                                Trait.AUTO_CANDIDATE,
                                highestDegree,
                                problem.facts().hasWeights())
                        .refiners()
                        .stream()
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
        double overfit = ofWholeLink.isEmpty()
                ? entries
                : entries
                        * (1
                                + SCARCE_ROWS_PER_ENTRY
                                        * entries
                                        / smoothers.samples().rows());
        // The plan uses one moment of the link, and the others all of it, so they win a close decision.
        Attempt best = Collections.min(
                attempts,
                Comparator.comparingDouble(
                        attempt -> deviance.applyAsDouble(attempt) + (ofWholeLink.contains(attempt) ? 0 : overfit)));
        double toBeat = deviance.applyAsDouble(best) - BEYOND_OVERFITTING * overfit;
        List<Attempt> starts = Stream.concat(
                        Stream.of(best), ofWholeLink.isEmpty() ? otherRecipes(problem) : Stream.empty())
                .toList();
        return announced(
                starts.stream()
                        .flatMap(start ->
                                refiners.stream().flatMap(refiner -> refined(start, refiner, problem).stream()))
                        .map(refined -> Map.entry(refined, deviance.applyAsDouble(refined)))
                        .filter(scored -> scored.getValue() < toBeat)
                        .min(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .orElse(best),
                problem);
    }

    private static Optional<Attempt> refined(Attempt start, Candidate refiner, Problem problem) {
        return attempt(refiner.step(), problem.withStart(start.estimate.subspace()), new ArrayList<>())
                .map(refined -> new Attempt(
                        start.estimate
                                .withSubspace(refined.estimate.subspace())
                                .withEigenvalues()
                                .withNote(refiner.name() + " improved on that"),
                        start.warnings));
    }

    /** The plan is the best for large dimensions. In small ones, the first step of some recipe may be the better start for a refiner. */
    private Stream<Attempt> otherRecipes(Problem problem) {
        Recipes planner = new Recipes(link, problem.samples().dimension(), catalogue);
        List<Recipes.Recipe> recipes = recipes(planner, problem);
        boolean repeatsPlan = recipes.get(0).chain().size() == 1
                && planner.frugalTransformation(recipes.get(0), problem.rank()).isEmpty();
        return recipes.stream()
                .skip(repeatsPlan ? 1 : 0)
                .map(recipe -> new Recipes.Recipe(recipe.steps(), recipe.chain().subList(0, 1)))
                .filter(recipe -> work(recipe, problem) <= problem.effort().budget(SPARE_WORK))
                .limit(OTHER_RECIPES)
                .flatMap(recipe -> attempt(posed -> follow(recipe, posed), problem, new ArrayList<>()).stream());
    }

    private static Optional<Attempt> attempt(Estimator estimator, Problem problem, List<BadInputException> refusals) {
        List<String> warnings = Collections.synchronizedList(new ArrayList<>());
        try {
            return Optional.of(new Attempt(estimator.estimate(problem.withWarningsTo(warnings::add)), warnings));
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
        ChainStep step = ChainStep.of(spec, catalogue);
        double work = step.work(problem).orElse(0);
        if (work > problem.effort().budget(WORK_LIMIT)) {
            problem.skip(new Skipped(spec.toString(), Effort.covering(work, WORK_LIMIT)));
            throw new BadInputException("'" + spec + "' would take long; name it to run it");
        }
        return step.estimate(problem).withNote(spec + " did best among the estimators that use the link");
    }

    private List<Recipes.Recipe> recipes(Recipes planner, Problem problem) {
        return planner.ranked(Goal.SAMPLES, problem.rank()).stream()
                .filter(recipe -> recipe.degree() <= highestDegree)
                .toList();
    }

    private double work(Recipes.Recipe recipe, Problem problem) {
        return new Chain(recipe.chain(), catalogue).work(problem).orElse(0);
    }

    private Estimate followPlan(Problem problem) {
        Recipes planner = new Recipes(link, problem.samples().dimension(), catalogue);
        List<Recipes.Recipe> recipes = recipes(planner, problem);
        if (recipes.isEmpty()) {
            throw new BadInputException(
                    "the planner finds no degree up to " + highestDegree + " at which this link reveals "
                            + (problem.rank() == 1 ? "a direction" : problem.rank() + " directions"));
        }
        Recipes.Recipe chosen = recipes.stream()
                .filter(recipe -> work(recipe, problem) <= problem.effort().budget(WORK_LIMIT))
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "the plan calls for " + recipes.get(0) + ", which would take long; name it to run it"));
        if (!chosen.equals(recipes.get(0))) {
            problem.skip(new Skipped(
                    recipes.get(0) + ", which needs the fewest rows",
                    Effort.covering(work(recipes.get(0), problem), WORK_LIMIT)));
        }
        return follow(
                chosen,
                planner.frugalTransformation(chosen, problem.rank())
                        .filter(any -> problem.transformation().isDefault())
                        .map(catalogue.transformations()::create)
                        .map(problem::withTransformation)
                        .orElse(problem));
    }

    private Estimate follow(Recipes.Recipe recipe, Problem problem) {
        return new Chain(recipe.chain(), catalogue).estimate(problem).withNote("following the plan: " + recipe);
    }
}
