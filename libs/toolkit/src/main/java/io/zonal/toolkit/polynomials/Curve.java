package io.zonal.toolkit.polynomials;

import java.io.Serializable;

/** A function of one number that can travel with a pass. */
@FunctionalInterface
public interface Curve extends Serializable {
    /** Returns its value. */
    double at(double x);
}
