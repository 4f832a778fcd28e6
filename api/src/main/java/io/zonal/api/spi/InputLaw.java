package io.zonal.api.spi;

import java.io.Serializable;
import java.util.List;
import java.util.random.RandomGenerator;

/** The law of the inputs {@code x}. */
@FunctionalInterface
public interface InputLaw extends Serializable {
    /** Fills {@code x} with one draw. */
    void sample(double[] x, RandomGenerator random);

    /** Returns whether estimators see {@code x} at a {@link #standInRadius}, while the label is drawn from {@code x} itself. */
    default boolean hidesRadius() {
        return false;
    }

    /** Draws the length that is shown in place of a hidden radius. Its mean square is 1. */
    default double standInRadius(int dimension, RandomGenerator random) {
        return 1;
    }

    /**
     * Returns a quadrature rule for the radius, ascending, with weights that sum to 1. It is empty unless the law is
     * spherically symmetric, which the planner needs.
     */
    default List<Shell> shells(int dimension) {
        return List.of();
    }

    /** Returns whether the label is drawn from a standard Gaussian {@code x}. */
    default boolean isGaussian() {
        return false;
    }
}
