package io.zonal.api.spi;

import io.zonal.api.data.Samples;

/** Samples whose labels are one or more functions {@code T(y, r)}, each with a mean square of about 1 or less. */
public final class Transformed {
    private final Samples samples;
    private final boolean signKnown;

    private Transformed(Samples samples, boolean signKnown) {
        this.samples = samples;
        this.signKnown = signKnown;
    }

    /** Wraps labels whose correlation with {@code Q_l(w . z)} may have either sign. */
    public static Transformed ofUnknownSign(Samples samples) {
        return new Transformed(samples, false);
    }

    /** Wraps labels whose correlation with {@code Q_l(w . z)} is positive. */
    public static Transformed ofPositiveSign(Samples samples) {
        return new Transformed(samples, true);
    }

    /** Replaces the samples by others whose sign is known as well, or as little. */
    public Transformed withSamples(Samples others) {
        return new Transformed(others, signKnown);
    }

    /** Returns the relabelled samples. */
    public Samples samples() {
        return samples;
    }

    /** Returns whether the signal is known to lie at the positive end of the spectrum. */
    public boolean signKnown() {
        return signKnown;
    }
}
