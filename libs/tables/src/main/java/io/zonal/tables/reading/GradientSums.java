package io.zonal.tables.reading;

import io.zonal.api.Vectors;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowSource;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/** What one pass over some gradient columns adds up. */
final class GradientSums implements Serializable {
    private static final long serialVersionUID = 1;

    /** The lower triangle of the weighted sum of outer products. */
    final double[] products;

    final double[] squares;
    final long[] gaps;

    /** Each column's value of largest size, and the number of cells that have it. */
    final double[] extremes;

    final long[] atExtreme;
    double weight;
    long complete;
    long incomplete;

    private GradientSums(int columns) {
        products = new double[columns * (columns + 1) / 2];
        squares = new double[columns];
        gaps = new long[columns];
        extremes = new double[columns];
        atExtreme = new long[columns];
    }

    private void add(double[] gradient, double rowWeight) {
        if (Arrays.stream(gradient).anyMatch(Double::isNaN)) {
            incomplete++;
            Arrays.setAll(gaps, k -> gaps[k] + (Double.isNaN(gradient[k]) ? 1 : 0));
            return;
        }
        complete++;
        weight += rowWeight;
        for (int i = 0, at = 0; i < gradient.length; i++) {
            squares[i] += gradient[i] * gradient[i];
            noteExtreme(i, gradient[i], 1);
            for (int j = 0; j <= i; j++) {
                products[at++] += rowWeight * gradient[i] * gradient[j];
            }
        }
    }

    private void noteExtreme(int column, double value, long cells) {
        if (Math.abs(value) > Math.abs(extremes[column])) {
            extremes[column] = value;
            atExtreme[column] = cells;
        } else if (Math.abs(value) == Math.abs(extremes[column])) {
            atExtreme[column] += cells;
        }
    }

    /**
     * The pass.
     *
     * @param needed the columns without which a row does not count
     * @param weights the column of weights, or -1
     */
    record OfColumns(List<Integer> columns, List<Integer> needed, int weights, List<String> names, MissingCodes codes)
            implements RowSource.Pass<GradientSums> {
        @Override
        public GradientSums start() {
            return new GradientSums(columns.size());
        }

        @Override
        public void add(GradientSums sums, Row given) {
            Row row = codes.appliedTo(given);
            if (needed.stream().anyMatch(row::isGap)) {
                return;
            }
            double weight = weights < 0 ? 1 : row.amount(weights, names.get(weights), "weight");
            if (weight > 0) {
                sums.add(
                        columns.stream()
                                .mapToDouble(j -> row.boundedNumber(j, names.get(j)))
                                .toArray(),
                        weight);
            }
        }

        @Override
        public void merge(GradientSums first, GradientSums second) {
            Vectors.addScaled(first.products, 1, second.products);
            Vectors.addScaled(first.squares, 1, second.squares);
            for (int k = 0; k < columns.size(); k++) {
                first.gaps[k] += second.gaps[k];
                first.noteExtreme(k, second.extremes[k], second.atExtreme[k]);
            }
            first.weight += second.weight;
            first.complete += second.complete;
            first.incomplete += second.incomplete;
        }
    }
}
