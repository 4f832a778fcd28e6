package io.zonal.estimators.sgd;

import io.zonal.api.core.Moments;
import io.zonal.api.core.Walkers;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.labels.HermiteLabels;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * What a variant climbs.
 *
 * @param labels one label column for each degree of the objective
 * @param objective those degrees, the highest first
 * @param gains the factor of each column, given the share of the search that is done
 */
record Landscape(Transformed labels, Walkers.Objective objective, DoubleFunction<double[]> gains) {
    /** Returns the landscape that stays the same throughout. */
    static Landscape fixed(Transformed labels, Walkers.Objective objective) {
        double[] ones = objective.degrees().stream().mapToDouble(degree -> 1).toArray();
        return new Landscape(labels, objective, progress -> ones);
    }

    /** Returns that of {@code T(y) He_k(w . x)}, which has a part in each degree {@code k, k-2, ...}. */
    static Landscape hermite(Problem problem, int k, Moments moments) {
        List<Integer> degrees =
                IntStream.iterate(k, l -> l > 0, l -> l - 2).boxed().toList();
        return fixed(HermiteLabels.split(problem, k, degrees, moments), new Walkers.Objective(degrees, false));
    }

    int degree() {
        return objective.degrees().get(0);
    }
}
