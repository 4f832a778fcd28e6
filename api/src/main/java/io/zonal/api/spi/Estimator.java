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

    /** Returns whether the method is made for this kind of problem. {@code auto} passes over a candidate for which it is not. */
    default boolean suits(Problem problem) {
        return true;
    }
}
