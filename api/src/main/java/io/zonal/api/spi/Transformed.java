package io.zonal.api.spi;

import io.zonal.api.data.Samples;

/** Samples whose labels are one or more functions {@code T(y, r)}, each with a mean square of about 1 or less. */
public final class Transformed {
    private final Samples samples;
    private final boolean signKnown;

    private final int matrixSize;

    private Transformed(Samples samples, boolean signKnown, int matrixSize) {
        this.matrixSize = matrixSize;
        this.samples = samples;
        this.signKnown = signKnown;
    }

    /** Wraps labels whose correlation with {@code Q_l(w . z)} may have either sign. */
    public static Transformed ofUnknownSign(Samples samples) {
        return new Transformed(samples, false, 1);
    }

    /** Wraps labels whose correlation with {@code Q_l(w . z)} is positive. */
    public static Transformed ofPositiveSign(Samples samples) {
        return new Transformed(samples, true, 1);
    }

    /**
     * Wraps labels that are the entries of a symmetric matrix, row by row, for degree 2. The signal lies at the positive
     * end of the mean of its Kronecker product with {@code z z'}. Each entry is also an ordinary label, of unknown sign.
     */
    public static Transformed ofMatrices(Samples samples, int size) {
        if (samples.labelCount() != size * size) {
            throw new IllegalArgumentException("need " + size * size + " labels, not " + samples.labelCount());
        }
        return new Transformed(samples, size == 1, size);
    }

    /** Returns the size of the matrix that the labels form, or 1 if they form none. */
    public int matrixSize() {
        return matrixSize;
    }

    /** Replaces the samples by others whose sign is known as well, or as little. */
    public Transformed withSamples(Samples others) {
        return new Transformed(others, signKnown, others.labelCount() == samples.labelCount() ? matrixSize : 1);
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
