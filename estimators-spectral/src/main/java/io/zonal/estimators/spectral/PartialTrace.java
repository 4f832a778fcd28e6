package io.zonal.estimators.spectral;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.labels.HermiteLabels;
import java.util.List;
import java.util.Optional;

/**
 * The mean of {@code T(y) He_k(x)}, traced down to a vector or a matrix. That is the spectral estimator of degree
 * {@code l} = 1 or 2, with the label {@code T(y) beta_{k,l}(r)}. For an odd {@code k} the vector is only a
 * warm start, and a second phase takes it on by power steps of the untraced tensor.
 */
record PartialTrace(Optional<Integer> degree, int phases, Core core) implements Estimator {
    private static final int USUAL_LEAP = 4;

    @Override
    public Estimate estimate(Problem problem) {
        if (problem.rank() > 1 && phases > 1) {
            return new GenerativeLeap(degree.orElse(USUAL_LEAP), core).estimate(problem);
        }
        int k = HermiteLabels.degree(degree, problem);
        int l = 2 - k % 2;
        Transformed labels = HermiteLabels.split(problem, k, List.of(l), core.moments());
        Estimate traced = new Spectral(l, core)
                .estimate(problem.withTransformation((same, ignored) -> labels))
                .withNote("the Hermite tensor of degree " + k + ", traced down to degree " + l);
        if (phases == 1 || l == 2 || k == 1) {
            return traced;
        }
        Transformed whole = HermiteLabels.split(problem, k, List.of(k), core.moments());
        Estimate lifted = new Boost(k, Optional.empty(), Boost.Rows.REUSED, core.harmonics())
                .estimate(problem.withTransformation((same, ignored) -> whole).withStart(traced.subspace()));
        return traced.withSubspace(lifted.subspace()).withNote("a second phase took power steps at degree " + k);
    }
}
