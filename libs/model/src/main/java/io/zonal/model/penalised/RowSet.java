package io.zonal.model.penalised;

import com.google.common.base.Suppliers;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.RowTags;
import io.zonal.model.Ranges;
import io.zonal.toolkit.RowGroups;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Rows in memory, by column: the inputs, and the label. The arrays are shared, and never changed. */
public final class RowSet {

    final double[][] x;
    final double[] y;
    final RowTags tags;
    private final Supplier<Ranges> bulk;
    private final Supplier<RowGroups> groups;

    RowSet(double[][] x, double[] y, RowTags tags) {
        this.x = x;
        this.y = y;
        this.tags = tags;
        this.bulk = Suppliers.memoize(() -> Reach.bulkOf(x));
        this.groups = Suppliers.memoize(() -> RowGroups.of(tags, y.length));
    }

    /** Copies a sample that has so many inputs. */
    public static RowSet of(RawSample sample, int inputs) {
        return new RowSet(
                IntStream.range(0, inputs).mapToObj(sample::column).toArray(double[][]::new),
                sample.labels(),
                sample.tags());
    }

    /** Returns the ranges to which a model of these rows holds the inputs. */
    Ranges ranges(Reach reach) {
        return reach == Reach.BULK ? bulk.get() : Ranges.of(x).widened(reach.margin);
    }

    /** Returns the number of rows. */
    public int count() {
        return y.length;
    }

    /** Returns one input of all rows. */
    public double[] column(int input) {
        return x[input];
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

    /** Returns the first so many rows, at most, of those that pass a test. */
    public RowSet where(IntPredicate test, int most) {
        int[] kept = IntStream.range(0, count()).filter(test).limit(most).toArray();
        return kept.length == count() ? this : select(kept);
    }

    /** Returns some rows, in the order given. */
    public RowSet select(int[] rows) {
        UnaryOperator<double[]> select =
                values -> Arrays.stream(rows).mapToDouble(i -> values[i]).toArray();
        return new RowSet(Arrays.stream(x).map(select).toArray(double[][]::new), select.apply(y), tags.select(rows));
    }

    /** Holds each input to its range. */
    RowSet heldTo(Ranges ranges) {
        double[][] held = new double[x.length][];
        Arrays.setAll(
                held,
                j -> Arrays.stream(x[j]).map(value -> ranges.hold(j, value)).toArray());
        return new RowSet(held, y, tags);
    }

    /** Returns the inputs of one row. */
    public double[] inputs(int row) {
        double[] inputs = new double[x.length];
        Arrays.setAll(inputs, j -> x[j][row]);
        return inputs;
    }

    /** Returns some of them. */
    public double[] inputs(int row, int[] some) {
        double[] inputs = new double[some.length];
        Arrays.setAll(inputs, k -> x[some[k]][row]);
        return inputs;
    }

    /** Returns some functions of the inputs, each at all rows. */
    public double[][] evaluate(int count, UnaryOperator<double[]> functions) {
        double[][] values = new double[count][count()];
        for (int i = 0; i < count(); i++) {
            double[] atRow = functions.apply(inputs(i));
            for (int k = 0; k < count; k++) {
                values[k][i] = atRow[k];
            }
        }
        return values;
    }
}
