package io.zonal.estimators.auto;

import io.zonal.api.BadInputException;
import io.zonal.api.spi.Catalogue;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.KnownLink;
import io.zonal.api.spi.Problem;
import io.zonal.planner.Goal;
import io.zonal.planner.Recipes;
import io.zonal.toolkit.Chain;
import java.util.List;

/** What {@code auto} does when the link is known: the planner's recipe for fewest samples that is affordable. */
record Planned(KnownLink link, int highestDegree, Catalogue catalogue) implements Estimator {
    /** A few minutes of one core. */
    private static final double WORK_LIMIT = 5e12;

    @Override
    public Estimate estimate(Problem problem) {
        Recipes planner = new Recipes(link, problem.samples().dimension(), catalogue);
        List<Recipes.Recipe> recipes = planner.ranked(Goal.SAMPLES, problem.rank()).stream()
                .filter(recipe -> recipe.degree() <= highestDegree)
                .toList();
        if (recipes.isEmpty()) {
            throw new BadInputException("the planner finds no degree up to " + highestDegree
                    + " at which this link reveals "
                    + (problem.rank() == 1 ? "a direction" : problem.rank() + " directions"));
        }
        Recipes.Recipe chosen = recipes.stream()
                .filter(recipe ->
                        new Chain(recipe.chain(), catalogue).work(problem).orElse(0) <= WORK_LIMIT)
                .findFirst()
                .orElseThrow(() -> new BadInputException(
                        "the plan calls for " + recipes.get(0) + ", which would take long; name it to run it"));
        if (!chosen.equals(recipes.get(0))) {
            problem.warn(recipes.get(0) + " needs the fewest rows, but would take too long; name it to run it");
        }
        Problem posed = planner.frugalTransformation(chosen, problem.rank())
                .map(catalogue.transformations()::create)
                .map(problem::preferring)
                .orElse(problem);
        return new Chain(chosen.chain(), catalogue).estimate(posed).withNote("following the plan: " + chosen);
    }
}
