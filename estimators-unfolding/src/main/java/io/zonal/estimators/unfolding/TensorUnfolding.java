package io.zonal.estimators.unfolding;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Cost;
import io.zonal.api.core.Shape;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.plugin.LeadingDirections;
import io.zonal.toolkit.polynomials.Counting;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/** The directions in the leading eigenvectors of the unfolded harmonic moment {@code mean T(y, r) H_l(z)}. */
record TensorUnfolding(Forms forms, Core core) implements Estimator {
    /** Tens of seconds of one core. A less balanced form must save more than this to be preferred. */
    private static final double AFFORDABLE = 5e11;

    private static final int TYPICAL_FUNCTIONS = 8;

    private record Priced(Unfolding unfolding, Cost cost) {}

    @Override
    public Estimate estimate(Problem problem) {
        Transformed labels = problem.transformed(forms.degree());
        Unfolding unfolding = choose(Shape.of(labels.samples())).unfolding();
        return unfolding.isOffDiagonal()
                ? inRandomAxes(problem, labels, unfolding)
                : new LeadingDirections(core).find(problem, labels, unfolding);
    }

    /** The off-diagonal tensor is blind to a direction along an axis, so the rows are turned at random first. */
    private Estimate inRandomAxes(Problem problem, Transformed labels, Unfolding unfolding) {
        int d = labels.samples().dimension();
        if (d <= forms.degree()) {
            throw new BadInputException("tensor=off-diagonal needs more predictors than the degree, not " + d);
        }
        Matrix rotation =
                Subspace.random(d, d, Seeds.generator(problem.seed(), "axes")).basis();
        Estimate turned = new LeadingDirections(core)
                .find(problem, labels.withSamples(labels.samples().rotated(rotation)), unfolding);
        return turned.withSubspace(Subspace.spanning(turned.subspace().basis().times(rotation)));
    }

    @Override
    public OptionalDouble work(Problem problem) {
        // Each harmonic of the directions may get a function of the label, up to a typical number.
        int functions = (int) Math.min(TYPICAL_FUNCTIONS, Counting.monomials(problem.rank(), forms.degree()));
        return OptionalDouble.of(
                choose(Shape.of(problem.samples()).withLabels(functions)).cost().work());
    }

    /** Takes the most balanced affordable form. If none fits, the core will refuse the smallest, naming its size. */
    private Priced choose(Shape shape) {
        List<Priced> all = forms.list(shape.labels()).stream()
                .map(unfolding -> new Priced(unfolding, core.harmonics().cost(shape, unfolding)))
                .toList();
        List<Priced> fitting =
                all.stream().filter(priced -> priced.cost().fits()).toList();
        double cheapest = fitting.stream()
                .mapToDouble(priced -> priced.cost().work())
                .min()
                .orElse(0);
        return fitting.stream()
                .filter(priced -> priced.cost().work() <= 2 * cheapest + AFFORDABLE)
                .findFirst()
                .orElseGet(() -> Collections.min(
                        all, Comparator.comparingDouble(priced -> priced.cost().bytes())));
    }
}
