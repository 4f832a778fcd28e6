package io.zonal.simulation.sweep;

import java.io.Serializable;

/** One fit. Its rows depend on nothing but the link, the input law, the dimension and the seed. */
public record Run(Series series, int dimension, long samples, long seed) implements Serializable {
    /** Returns the number of values in its table. */
    public double cells() {
        return (double) samples * dimension;
    }
}
