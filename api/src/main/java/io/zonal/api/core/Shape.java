package io.zonal.api.core;

import io.zonal.api.data.Samples;

/** The size of a problem and where its rows lie, which is all that its cost depends on. */
public final class Shape {
    private final long rows;
    private final int dimension;
    private final int labels;
    private final boolean remote;

    /** Describes rows that this JVM reads. */
    public Shape(long rows, int dimension, int labels) {
        this(rows, dimension, labels, false);
    }

    private Shape(long rows, int dimension, int labels, boolean remote) {
        this.rows = rows;
        this.dimension = dimension;
        this.labels = labels;
        this.remote = remote;
    }

    /** Returns the shape of some samples. */
    public static Shape of(Samples samples) {
        return new Shape(samples.rows(), samples.dimension(), samples.labelCount(), samples.isRemote());
    }

    /** Replaces the number of label columns. */
    public Shape withLabels(int count) {
        return new Shape(rows, dimension, count, remote);
    }

    /** Returns the number of rows. */
    public long rows() {
        return rows;
    }

    /** Returns the length of {@code x}. */
    public int dimension() {
        return dimension;
    }

    /** Returns the number of label columns. */
    public int labels() {
        return labels;
    }

    /** Returns whether the rows lie on other machines. */
    public boolean isRemote() {
        return remote;
    }
}
