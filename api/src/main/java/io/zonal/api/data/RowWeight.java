package io.zonal.api.data;

import java.io.Serializable;

/** Gives each row a finite weight, 0 or more. */
@FunctionalInterface
public interface RowWeight extends Serializable {
    /** Returns the weight. {@code key} is a hash of the row's content, from which random weights can be derived. */
    double of(long key, double[] labels, double radius);
}
