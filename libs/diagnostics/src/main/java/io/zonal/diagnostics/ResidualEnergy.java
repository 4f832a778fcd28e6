package io.zonal.diagnostics;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Cost;
import io.zonal.api.core.Shape;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.scatter.Ellipticity;
import io.zonal.toolkit.smoothing.ConditionalLabels;
import io.zonal.toolkit.smoothing.Finding;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import java.util.List;

/** Asks whether what a link along some directions leaves unexplained still depends on the others. */
public final class ResidualEnergy {
    /** A fraction of a second for each degree. */
    private static final double WORK_LIMIT = 1e10;

    /** Degree 1 would show the error of the directions themselves. */
    private static final List<Integer> DEGREES = List.of(2, 3, 4);

    private ResidualEnergy() {}

    /** Warns of the lowest degree with clear energy. Far from elliptical predictors, that would mean nothing. */
    public static void check(Problem problem, Subspace found, Core core) {
        if (found.rank() == 0
                || found.dimension() - found.rank() < 2
                || problem.facts().hasDependentRows()
                || Ellipticity.isFar(problem, core)) {
            return;
        }
        Refinement refinement = new Refinement(problem, Responses.Kind.LAW, core);
        Shape shape = new Shape(
                refinement.rows().rows(), found.dimension() - found.rank(), ConditionalLabels.USUAL_FUNCTIONS);
        List<Integer> affordable = DEGREES.stream()
                .filter(degree -> {
                    Cost cost = core.harmonics().energyCost(shape, degree);
                    return cost.fits() && cost.work() <= problem.effort().budget(WORK_LIMIT);
                })
                .toList();
        if (affordable.isEmpty()) {
            return;
        }
        Samples rest =
                ConditionalLabels.given(refinement.smoothers().best(found).smoother(), refinement, core);
        affordable.stream()
                .filter(degree ->
                        Finding.isClear(core.algebra().eigen(core.harmonics().energy(rest, degree)), rest, degree))
                .findFirst()
                .ifPresent(degree ->
                        problem.warn("what the directions leave unexplained still has harmonic energy at degree "
                                + degree + ", so there may be more of them than these rows can place"));
    }
}
