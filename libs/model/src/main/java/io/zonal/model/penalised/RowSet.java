package io.zonal.model.penalised;

import com.google.common.base.Suppliers;
import io.zonal.model.Ranges;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Rows in memory, by column: the inputs, and the label. The arrays are shared, and never changed. */
final class RowSet {
    final double[][] x;
    final double[] y;

    private final Supplier<Ranges> bulk;

    RowSet(double[][] x, double[] y) {
        this.x = x;
        this.y = y;
        this.bulk = Suppliers.memoize(() -> Reach.bulkOf(x));
    }

    /** Returns the ranges to which a model of these rows holds the inputs. */
    Ranges ranges(Reach reach) {
        return reach == Reach.BULK ? bulk.get() : Ranges.of(x).widened(reach.margin);
    }

    int count() {
        return y.length;
    }

    /** Returns the first so many rows, at most, of those that pass a test. */
    RowSet where(IntPredicate test, int most) {
        int[] kept = IntStream.range(0, count()).filter(test).limit(most).toArray();
        UnaryOperator<double[]> select =
                values -> Arrays.stream(kept).mapToDouble(i -> values[i]).toArray();
        return kept.length == count()
                ? this
                : new RowSet(Arrays.stream(x).map(select).toArray(double[][]::new), select.apply(y));
    }

    /** Holds each input to its range. */
    RowSet heldTo(Ranges ranges) {
        double[][] held = new double[x.length][];
        Arrays.setAll(
                held,
                j -> Arrays.stream(x[j]).map(value -> ranges.hold(j, value)).toArray());
        return new RowSet(held, y);
    }

    double[] inputs(int row) {
        double[] inputs = new double[x.length];
        Arrays.setAll(inputs, j -> x[j][row]);
        return inputs;
    }

    /** Returns some functions of the inputs, each at all rows. */
    double[][] evaluate(int count, UnaryOperator<double[]> functions) {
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
