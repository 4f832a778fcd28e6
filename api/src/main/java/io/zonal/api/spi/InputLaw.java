package io.zonal.api.spi;

import java.io.Serializable;
import java.util.random.RandomGenerator;

/** The law of the inputs {@code x}. */
@FunctionalInterface
public interface InputLaw extends Serializable {
    /** Fills {@code x} with one draw. */
    void sample(double[] x, RandomGenerator random);

    /** Returns whether estimators see only {@code x / |x|}, while the label is drawn from {@code x} itself. */
    default boolean hidesRadius() {
        return false;
    }
}
