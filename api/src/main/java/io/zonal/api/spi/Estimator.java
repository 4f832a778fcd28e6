package io.zonal.api.spi;

import java.util.OptionalDouble;

/** Finds the directions that the label depends on. */
@FunctionalInterface
public interface Estimator {
    /** Returns {@code problem.rank()} directions, in the coordinates of {@code problem.samples()}. */
    Estimate estimate(Problem problem);

    /** Predicts the time of {@link #estimate}, in the unit of {@link io.zonal.api.core.Cost#work()}, if it can. */
    default OptionalDouble work(Problem problem) {
        return OptionalDouble.empty();
    }
}
