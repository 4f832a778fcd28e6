package io.zonal.model.penalised;

import io.zonal.api.core.ComputedColumns;
import io.zonal.api.data.RawBlock;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Builds the columns of a regression, without storing them. */
final class Designs {
    private static final int CHUNK = RawBlock.MAX_ROWS;

    /** {@link ComputedColumns#fill}. */
    interface Filler {
        void fill(int column, int from, int rows, double[] into);
    }

    private Designs() {}

    static ComputedColumns of(int count, Filler filler) {
        return new ComputedColumns() {
            @Override
            public int count() {
                return count;
            }

            @Override
            public void fill(int column, int from, int rows, double[] into) {
                filler.fill(column, from, rows, into);
            }
        };
    }

    static ComputedColumns stored(double[]... columns) {
        return of(columns.length, (column, from, rows, into) -> System.arraycopy(columns[column], from, into, 0, rows));
    }

    static ComputedColumns constant() {
        return of(1, (column, from, rows, into) -> Arrays.fill(into, 1));
    }

    static ComputedColumns joined(List<ComputedColumns> parts) {
        return of(parts.stream().mapToInt(ComputedColumns::count).sum(), (column, from, rows, into) -> {
            int part = 0;
            int inPart = column;
            while (inPart >= parts.get(part).count()) {
                inPart -= parts.get(part++).count();
            }
            parts.get(part).fill(inPart, from, rows, into);
        });
    }

    /** Multiplies each column, row by row, by its own factors. */
    static ComputedColumns times(ComputedColumns columns, IntFunction<double[]> factors) {
        double[] chunk = new double[CHUNK];
        return of(columns.count(), (column, from, rows, into) -> {
            columns.fill(column, from, rows, into);
            System.arraycopy(factors.apply(column), from, chunk, 0, rows);
            multiply(into, chunk, rows);
        });
    }

    private static void multiply(double[] values, double[] factors, int rows) {
        for (int i = 0; i < rows; i++) {
            values[i] *= factors[i];
        }
    }

    /** Returns a combination of the columns, at so many rows. */
    static double[] combine(ComputedColumns columns, double[] weights, int rows) {
        double[] result = new double[rows];
        double[] column = new double[CHUNK];
        for (int from = 0; from < rows; from += CHUNK) {
            double[] sums = new double[CHUNK];
            int count = Math.min(CHUNK, rows - from);
            for (int j = 0; j < weights.length; j++) {
                columns.fill(j, from, count, column);
                addScaled(sums, weights[j], column, count);
            }
            System.arraycopy(sums, 0, result, from, count);
        }
        return result;
    }

    private static void addScaled(double[] sums, double factor, double[] terms, int rows) {
        for (int i = 0; i < rows; i++) {
            sums[i] += factor * terms[i];
        }
    }
}
