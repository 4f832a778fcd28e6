package io.zonal.api.data;

import java.io.Serializable;

/** Up to {@link #MAX_ROWS} rows as the user gave them, stored by column, in double precision. */
public final class RawBlock implements Serializable {
    /** The most rows in one block. */
    public static final int MAX_ROWS = 512;

    private static final long serialVersionUID = 1;

    private final double[][] columns;
    private final double[] labels;
    private final RowTags tags;

    /** Wraps one array per predictor and one of labels. They are not copied and must not change afterwards. */
    public RawBlock(double[][] columns, double[] labels) {
        this(columns, labels, RowTags.none());
    }

    private RawBlock(double[][] columns, double[] labels, RowTags tags) {
        boolean fits = labels.length <= MAX_ROWS;
        for (double[] column : columns) {
            fits &= column.length == labels.length;
        }
        if (!fits) {
            throw new IllegalArgumentException("need columns of one length, at most " + MAX_ROWS);
        }
        this.columns = columns;
        this.labels = labels;
        this.tags = tags;
    }

    /** Returns the same rows with other tags. */
    public RawBlock withTags(RowTags others) {
        return new RawBlock(columns, labels, others);
    }

    /** Returns what is known of the rows beside their values. */
    public RowTags tags() {
        return tags;
    }

    /** Returns the number of rows. */
    public int rows() {
        return labels.length;
    }

    /** Returns the number of predictors. */
    public int dimension() {
        return columns.length;
    }

    /** Returns one predictor: the block's own array, for reading only. */
    public double[] column(int index) {
        return columns[index];
    }

    /** Returns the labels: the block's own array, for reading only. */
    public double[] labels() {
        return labels;
    }
}
