package io.zonal.api.spi;

/** Chooses the functions {@code T(y, r)} by which a harmonic estimator weights its rows. */
@FunctionalInterface
public interface Transformation {
    /** Returns the problem's samples with {@code T(y, r)} as their labels, for use at the given degree. */
    Transformed apply(Problem problem, int degree);

    /** Returns labels {@code T(y)} for an estimator that pairs them with the Hermite polynomial {@code He_k(w . x)}. */
    default Transformed applyHermite(Problem problem, int degree) {
        return apply(problem, degree);
    }

    /** Returns whether the user left it open, so that an estimator may choose another. */
    default boolean isDefault() {
        return false;
    }
}
