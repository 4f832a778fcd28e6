package io.zonal.model;

import io.zonal.api.Matrix;
import io.zonal.tables.coding.Coding;
import java.util.List;
import java.util.Optional;

/**
 * The indices of a model: each is a base, plus the points of each column.
 *
 * @param bases one row
 * @param columns those that have any points
 */
public record Scorecards(Matrix bases, List<Scorecard> columns) {
    /** Returns the number of indices. */
    public int rank() {
        return bases.columns();
    }

    /** Returns the indices, given a value for each column of the coding. */
    public double[] at(double[] values) {
        double[] indices = bases.row(0);
        for (Scorecard card : columns) {
            card.addTo(indices, values[card.column()]);
        }
        return indices;
    }

    /** Returns the scorecard of a column, if it has one. */
    public Optional<Scorecard> of(int column) {
        return columns.stream().filter(card -> card.column() == column).findFirst();
    }

    /** Returns the names of the columns that are bent. */
    public List<String> curvedColumns(Coding coding) {
        return columns.stream()
                .filter(Scorecard::isCurved)
                .map(card -> coding.columns().get(card.column()).name())
                .toList();
    }

    /** Returns the straight part of each index, as loadings of the inputs of a coding. */
    public Matrix straightParts(Coding coding) {
        double[][] loadings = new double[rank()][coding.width()];
        for (Scorecard card : columns) {
            for (int a = 0; a < rank(); a++) {
                int index = a;
                double[] part = coding.columns()
                        .get(card.column())
                        .loadings(card.slopes().get(0, a), value -> card.at(value)[index]);
                System.arraycopy(part, 0, loadings[a], coding.start(card.column()), part.length);
            }
        }
        return Matrix.of(rank(), coding.width(), (a, j) -> loadings[a][j]);
    }
}
