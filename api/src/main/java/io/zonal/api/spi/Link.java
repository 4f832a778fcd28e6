package io.zonal.api.spi;

import java.io.Serializable;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The law of the label, given the indices {@code g = W'x} and the radius {@code |x|}. */
@FunctionalInterface
public interface Link extends Serializable {
    /** Draws one label. */
    double sample(double[] indices, double radius, RandomGenerator random);

    /** Returns the number of indices. */
    default int rank() {
        return 1;
    }

    /** Returns the law that {@link #sample} draws from, either at every input or at none. */
    default Optional<LabelLaw> law(double[] indices, double radius) {
        return Optional.empty();
    }

    /** Returns this link for inputs of a dimension. The host calls it first, so that a link may depend on it. */
    default Link inDimension(int dimension) {
        return this;
    }

    /** Returns the most predictors that its true directions involve, when rows are simulated. */
    default int support() {
        return Integer.MAX_VALUE;
    }

    /** Returns whether each of its indices is one predictor, when rows are simulated. */
    default boolean isAlongCoordinates() {
        return false;
    }
}
