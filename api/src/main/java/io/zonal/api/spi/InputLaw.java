package io.zonal.api.spi;

import io.zonal.api.Matrix;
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

    /** Returns this law for a simulation whose link has some directions, as orthonormal rows. The host calls it first. */
    default InputLaw around(Matrix directions, RandomGenerator random) {
        return this;
    }

    /** Returns the covariance of {@code x} times a vector. The host scales the indices by it, so that they are uncorrelated with variance 1. */
    default double[] covarianceTimes(double[] vector) {
        return vector.clone();
    }

    /** Returns whether the label is drawn from a standard Gaussian {@code x}. */
    default boolean isGaussian() {
        return false;
    }
}
