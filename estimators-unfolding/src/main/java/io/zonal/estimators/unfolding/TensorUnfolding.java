package io.zonal.estimators.unfolding;

import io.zonal.api.core.Core;
import io.zonal.api.core.Cost;
import io.zonal.api.core.Shape;
import io.zonal.api.core.Unfolding;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.LeadingDirections;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/** The directions in the leading eigenvectors of the unfolded harmonic moment {@code mean T(y, r) H_l(z)}. */
record TensorUnfolding(Forms forms, Core core) implements Estimator {
    /** Tens of seconds of one core. A less balanced form must save more than this to be preferred. */
    private static final double AFFORDABLE = 5e11;

    private record Priced(Unfolding unfolding, Cost cost) {}

    @Override
    public Estimate estimate(Problem problem) {
        Transformed labels = problem.transformed(forms.degree());
        return new LeadingDirections(core)
                .find(problem, labels, choose(Shape.of(labels.samples())).unfolding());
    }

    @Override
    public OptionalDouble work(Problem problem) {
        return OptionalDouble.of(choose(Shape.of(problem.samples())).cost().work());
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
