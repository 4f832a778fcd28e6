package io.zonal.api.core;

import io.zonal.api.Matrix;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The map from raw rows to those that estimators see: keep some columns, centre and scale each, then mix them. The core
 * applies it in double precision.
 */
public final class AffineMap implements Serializable {
    private static final long serialVersionUID = 1;

    private final int rawDimension;
    private final List<Column> columns;
    private final @Nullable Matrix mixing;

    /**
     * A kept column, which becomes {@code (x[source] - centre) * factor}.
     *
     * @param source its position in the raw row
     * @param centre what is subtracted
     * @param factor what the difference is multiplied by
     */
    public record Column(int source, double centre, double factor) implements Serializable {}

    private AffineMap(int rawDimension, List<Column> columns, @Nullable Matrix mixing) {
        this.rawDimension = rawDimension;
        this.columns = List.copyOf(columns);
        this.mixing = mixing;
    }

    /** Leaves rows exactly as they are. */
    public static AffineMap identity(int dimension) {
        return scaling(
                dimension,
                IntStream.range(0, dimension).mapToObj(j -> new Column(j, 0, 1)).toList());
    }

    /** Keeps, centres and scales the given columns. */
    public static AffineMap scaling(int rawDimension, List<Column> columns) {
        return new AffineMap(rawDimension, columns, null);
    }

    /** Keeps, centres and scales the given columns, then multiplies them by a square matrix. */
    public static AffineMap mixing(int rawDimension, List<Column> columns, Matrix mixing) {
        if (mixing.rows() != columns.size() || mixing.columns() != columns.size()) {
            throw new IllegalArgumentException("need a square matrix of size " + columns.size());
        }
        return new AffineMap(rawDimension, columns, mixing);
    }

    /** Returns the kept columns. */
    public List<Column> columns() {
        return columns;
    }

    /** Returns the matrix that mixes them, if there is one. */
    public Optional<Matrix> mixingMatrix() {
        return Optional.ofNullable(mixing);
    }

    /** Returns the length of a mapped row. */
    public int dimension() {
        return columns.size();
    }

    /** Returns the loadings on raw columns that give the same index, up to a shift, as a direction in mapped rows. */
    public double[] toRawUnits(double[] direction) {
        double[] unmixed = mixing == null
                ? direction
                : Matrix.ofRows(direction).times(mixing).row(0);
        double[] raw = new double[rawDimension];
        for (int j = 0; j < unmixed.length; j++) {
            raw[columns.get(j).source()] = unmixed[j] * columns.get(j).factor();
        }
        return raw;
    }
}
