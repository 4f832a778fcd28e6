package io.zonal.api.spi;

import java.io.Serializable;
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
}
