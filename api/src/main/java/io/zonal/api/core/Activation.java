package io.zonal.api.core;

/** What a unit of a {@link LinkNetwork} does to its sum. With {@code c = clip(x, -2, 2)}, each is quadratic in {@code c}. */
public enum Activation {
    /** {@code x (c / 4 + 1 / 2)}, which is known as the hard swish. */
    SWISH,
    /** {@code c - c |c| / 4}, which never falls. */
    SIGMOID;

    /** Returns its value. */
    public double at(double x) {
        double c = x < -2 ? -2 : x > 2 ? 2 : x;
        return this == SWISH ? x * (c / 4 + 0.5) : c - c * Math.abs(c) / 4;
    }
}
