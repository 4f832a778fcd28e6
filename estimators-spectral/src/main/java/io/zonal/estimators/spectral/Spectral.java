package io.zonal.estimators.spectral;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.core.Shape;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.plugin.LeadingDirections;
import java.util.OptionalDouble;

/**
 * The leading directions of the harmonic moment {@code mean T(y, r) H_l(z)} of degree 1 (a vector) or 2 (a matrix).
 * With several functions {@code T}, the squares of their moments are added.
 */
record Spectral(int degree, Core core) implements Estimator {
    @Override
    public Estimate estimate(Problem problem) {
        Transformed labels = problem.transformed(degree);
        if (degree == 2 && labels.matrixSize() > 1) {
            return new KroneckerMoment(labels.samples().cached(), labels.matrixSize(), core.moments())
                    .leadingDirections(problem, core.algebra());
        }
        int functions = labels.samples().labelCount();
        if (degree == 1 && functions < problem.rank()) {
            throw new BadInputException("degree 1 finds one direction for each function of the label, and the "
                    + "transformation gave " + functions + ", so it cannot reach rank " + problem.rank());
        }
        return new LeadingDirections(core).find(problem, labels, unfolding(functions));
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of(
                core.harmonics().cost(Shape.of(problem.samples()), unfolding(1)).work());
    }

    private Unfolding unfolding(int functions) {
        if (degree == 1) {
            return Unfolding.withDiagonal(1, 0);
        }
        return functions == 1 ? Unfolding.balanced(2) : Unfolding.diagonalFree(1, 1);
    }
}
