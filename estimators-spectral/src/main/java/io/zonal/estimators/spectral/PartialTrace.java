package io.zonal.estimators.spectral;

import io.zonal.api.core.Core;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.Transformed;
import io.zonal.toolkit.HermiteLabels;
import java.util.List;
import java.util.Optional;

/**
 * The mean of {@code T(y) He_k(x)}, traced down to a vector or a matrix. That is the spectral estimator of degree
 * {@code l} = 1 or 2, with the label {@code T(y) beta_{k,l}(r)}.
 */
record PartialTrace(Optional<Integer> degree, Core core) implements Estimator {
    @Override
    public Estimate estimate(Problem problem) {
        int k = HermiteLabels.degree(degree, problem);
        int l = 2 - k % 2;
        Transformed labels = HermiteLabels.split(problem, k, List.of(l), core.moments());
        return new Spectral(l, core)
                .estimate(problem.withTransformation((same, ignored) -> labels))
                .withNote("the Hermite tensor of degree " + k + ", traced down to degree " + l);
    }
}
