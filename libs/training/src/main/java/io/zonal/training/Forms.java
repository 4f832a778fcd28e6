package io.zonal.training;

/** Which models may be chosen: those whose numbers are all straight, and those that bend each by a curve. */
public record Forms(boolean straight, boolean curved) {
    static final Forms BOTH = new Forms(true, true);
}
