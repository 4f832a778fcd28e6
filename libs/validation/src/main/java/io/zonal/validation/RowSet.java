package io.zonal.validation;

import com.google.common.base.Suppliers;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.dependence.RowGroups;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Rows in memory, by column, with a label. The arrays are shared, and never changed. */
public final class RowSet {
    private final double[][] x;
    private final double[] y;
    private final RowTags tags;
    private final Supplier<RowGroups> groups;

    /** Takes an array for each column. */
    public RowSet(double[][] x, double[] y, RowTags tags) {
        this.x = x;
        this.y = y;
        this.tags = tags;
        this.groups = Suppliers.memoize(() -> RowGroups.of(tags, y.length));
    }

    /** Takes a sample that has so many columns. */
    public static RowSet of(RawSample sample, int columns) {
        return new RowSet(
                IntStream.range(0, columns).mapToObj(sample::column).toArray(double[][]::new),
                sample.labels(),
                sample.tags());
    }

    /** Returns the number of rows. */
    public int count() {
        return y.length;
    }

    /** Returns the number of columns. */
    public int width() {
        return x.length;
    }

    /** Returns one column of all rows. */
    public double[] column(int column) {
        return x[column];
    }

    /** Returns the labels. */
    public double[] labels() {
        return y;
    }

    /** Returns what else is known of the rows. */
    public RowTags tags() {
        return tags;
    }

    /** Returns which of them belong together. */
    public RowGroups groups() {
        return groups.get();
    }

    /** Returns the first so many rows, at most. */
    public RowSet first(int most) {
        return most >= count() ? this : select(IntStream.range(0, most).toArray());
    }

    /** Returns some rows, in the order given. */
    public RowSet select(int[] rows) {
        return new RowSet(
                Arrays.stream(x).map(column -> select(column, rows)).toArray(double[][]::new),
                select(y, rows),
                tags.select(rows));
    }

    /** Returns the values of some rows. */
    public static double[] select(double[] values, int[] rows) {
        double[] some = new double[rows.length];
        for (int k = 0; k < rows.length; k++) {
            some[k] = values[rows[k]];
        }
        return some;
    }

    /** Returns the same rows with other labels and tags. */
    public RowSet with(double[] labels, RowTags others) {
        return new RowSet(x, labels, others);
    }

    /** Returns the same rows with other columns. */
    public RowSet withColumns(IntFunction<double[]> column, int width) {
        return new RowSet(IntStream.range(0, width).mapToObj(column).toArray(double[][]::new), y, tags);
    }

    /** Returns the columns of one row. */
    public double[] row(int row) {
        double[] values = new double[x.length];
        for (int j = 0; j < values.length; j++) {
            values[j] = x[j][row];
        }
        return values;
    }

    /** Returns some of them. */
    public double[] row(int row, int[] columns) {
        double[] values = new double[columns.length];
        for (int k = 0; k < values.length; k++) {
            values[k] = x[columns[k]][row];
        }
        return values;
    }
}
