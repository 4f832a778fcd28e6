package io.zonal.model.penalised;

import io.zonal.api.core.ComputedColumns;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Builds the columns of a regression, without storing them. */
final class Designs {
    /** {@link ComputedColumns#part}. */
    interface Parts {
        ComputedColumns.Part at(int from, int rows);
    }

    private Designs() {}

    static ComputedColumns of(int count, Parts parts) {
        return new ComputedColumns() {
            @Override
            public int count() {
                return count;
            }

            @Override
            public Part part(int from, int rows) {
                return parts.at(from, rows);
            }
        };
    }

    static ComputedColumns stored(double[]... columns) {
        return of(
                columns.length,
                (from, rows) -> (column, into) -> System.arraycopy(columns[column], from, into, 0, rows));
    }

    static ComputedColumns constant() {
        return of(1, (from, rows) -> (column, into) -> Arrays.fill(into, 0, rows, 1));
    }

    static ComputedColumns joined(List<ComputedColumns> all) {
        int[] counts = new int[all.size()];
        int total = 0;
        for (int k = 0; k < counts.length; k++) {
            counts[k] = all.get(k).count();
            total += counts[k];
        }
        return of(total, (from, rows) -> {
            ComputedColumns.Part[] parts = new ComputedColumns.Part[counts.length];
            Arrays.setAll(parts, k -> all.get(k).part(from, rows));
            return (column, into) -> {
                int k = 0;
                int own = column;
                while (own >= counts[k]) {
                    own -= counts[k++];
                }
                parts[k].fill(own, into);
            };
        });
    }

    /** Multiplies each column, row by row, by its own factors. */
    static ComputedColumns times(ComputedColumns columns, IntFunction<double[]> factors) {
        return of(columns.count(), (from, rows) -> {
            ComputedColumns.Part part = columns.part(from, rows);
            double[] some = new double[rows];
            return (column, into) -> {
                part.fill(column, into);
                System.arraycopy(factors.apply(column), from, some, 0, rows);
                multiply(into, some);
            };
        });
    }

    private static void multiply(double[] values, double[] factors) {
        for (int i = 0; i < factors.length; i++) {
            values[i] *= factors[i];
        }
    }
}
