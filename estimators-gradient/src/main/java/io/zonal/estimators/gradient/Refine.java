package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoother;
import io.zonal.toolkit.smoothing.Smoothers;
import java.util.OptionalDouble;

/** Sharpens the directions before it: first with few bumps, then with as many as predict best. */
record Refine(Responses.Kind response, int steps, Core core) implements Estimator {
    @Override
    public Estimate estimate(Problem problem) {
        Subspace start =
                problem.start().orElseThrow(() -> new BadInputException("'refine' needs a start, as in sir+refine"));
        Refinement refinement = new Refinement(problem, response, core);
        if (problem.stage() == Problem.Stage.DRAFT) {
            return Estimate.of(refinement.draftDirections(start));
        }
        Smoother smoother =
                problem.stage() == Problem.Stage.POLISH ? refinement.polish(start) : whole(start, refinement);
        return Estimate.of(refinement.finish(smoother))
                .withNote("refined with " + smoother.basis().centres().rows() + " bumps");
    }

    /** Few bumps can lead a good start astray, where the link is intricate. Their steps are then thrown away. */
    private Smoother whole(Subspace start, Refinement refinement) {
        Smoothers smoothers = refinement.smoothers();
        Subspace moved = refinement.coarse(start, steps).smoother().span();
        return refinement
                .fine(smoothers.best(moved).loss() < smoothers.best(start).loss() ? moved : start, steps)
                .smoother();
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double unknowns = (double) problem.rank() * problem.samples().dimension();
        double passes = 2.0 * steps * Math.min(problem.samples().rows(), Refinement.WORKING_ROWS)
                + 3.0 * problem.samples().rows();
        return OptionalDouble.of(
                passes * (unknowns * unknowns / 2 + 2e4 * problem.rank()) + 10 * steps * Math.pow(unknowns, 3));
    }
}
