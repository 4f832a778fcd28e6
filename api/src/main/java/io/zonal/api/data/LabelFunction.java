package io.zonal.api.data;

import java.io.Serializable;

/** Turns a row's labels and radius into new labels: the {@code T(y, r)} of the harmonic estimators. */
@FunctionalInterface
public interface LabelFunction extends Serializable {
    /** Fills {@code result}, which arrives as zeros. */
    void apply(double[] labels, double radius, double[] result);
}
