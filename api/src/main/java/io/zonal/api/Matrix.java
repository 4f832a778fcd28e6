package io.zonal.api;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable dense matrix. Directions are always its rows. */
public final class Matrix implements Serializable {
    private static final long serialVersionUID = 1;

    private final int rows;
    private final int columns;
    private final double[] entries;

    /** Gives the entry at each position. */
    @FunctionalInterface
    public interface Entries {
        /** Returns one entry. */
        double at(int row, int column);
    }

    private Matrix(int rows, int columns, double[] entries) {
        this.rows = rows;
        this.columns = columns;
        this.entries = entries;
    }

    /** Builds a matrix from a formula, which is asked for each entry once, row by row. */
    public static Matrix of(int rows, int columns, Entries formula) {
        double[] entries = new double[Math.multiplyExact(rows, columns)];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                entries[i * columns + j] = formula.at(i, j);
            }
        }
        return new Matrix(rows, columns, entries);
    }

    /** Copies rows of equal length. */
    public static Matrix ofRows(double[]... rows) {
        int columns = rows.length == 0 ? 0 : rows[0].length;
        double[] entries = new double[Math.multiplyExact(rows.length, columns)];
        for (int i = 0; i < rows.length; i++) {
            requireEqual(columns, rows[i].length);
            System.arraycopy(rows[i], 0, entries, i * columns, columns);
        }
        return new Matrix(rows.length, columns, entries);
    }

    /** Builds a symmetric matrix from its lower triangle, listed row by row. */
    public static Matrix ofLowerTriangle(int size, double[] lower) {
        double[] entries = new double[Math.multiplyExact(size, size)];
        for (int i = 0, at = 0; i < size; at += ++i) {
            System.arraycopy(lower, at, entries, i * size, i + 1);
            for (int j = 0; j < i; j++) {
                entries[j * size + i] = lower[at + j];
            }
        }
        return new Matrix(size, size, entries);
    }

    /** Returns a matrix of zeros. */
    public static Matrix zeros(int rows, int columns) {
        return new Matrix(rows, columns, new double[Math.multiplyExact(rows, columns)]);
    }

    /** Returns the identity matrix. */
    public static Matrix identity(int size) {
        return of(size, size, (i, j) -> i == j ? 1 : 0);
    }

    /** Returns the number of rows. */
    public int rows() {
        return rows;
    }

    /** Returns the number of columns. */
    public int columns() {
        return columns;
    }

    /** Returns one entry. */
    public double get(int row, int column) {
        return entries[row * columns + Objects.checkIndex(column, columns)];
    }

    /** Returns a copy of one row. */
    public double[] row(int row) {
        return Arrays.copyOfRange(entries, Objects.checkIndex(row, rows) * columns, (row + 1) * columns);
    }

    /** Returns a copy of one column. */
    public double[] column(int column) {
        double[] values = new double[rows];
        for (int i = 0; i < rows; i++) {
            values[i] = get(i, column);
        }
        return values;
    }

    /** Returns a copy of all rows. */
    public double[][] toArray() {
        double[][] copy = new double[rows][];
        for (int i = 0; i < rows; i++) {
            copy[i] = row(i);
        }
        return copy;
    }

    /** Returns the first {@code count} rows. */
    public Matrix firstRows(int count) {
        return block(0, count, 0, columns);
    }

    /** Returns so many rows and columns, from a first row and column on. */
    public Matrix block(int firstRow, int rowCount, int firstColumn, int columnCount) {
        double[] block = new double[Math.multiplyExact(rowCount, columnCount)];
        for (int i = 0; i < rowCount && columnCount > 0; i++) {
            int first = (firstRow + i) * columns + Objects.checkFromIndexSize(firstColumn, columnCount, columns);
            System.arraycopy(entries, first, block, i * columnCount, columnCount);
        }
        return new Matrix(rowCount, columnCount, block);
    }

    /** Returns these rows, followed by those of another matrix. */
    public Matrix above(Matrix other) {
        requireEqual(columns, other.columns);
        return of(rows + other.rows, columns, (i, j) -> i < rows ? get(i, j) : other.get(i - rows, j));
    }

    /** Returns the sum with a multiple of the identity. */
    public Matrix plusDiagonal(double value) {
        double[] sum = entries.clone();
        for (int i = 0; i < Math.min(rows, columns); i++) {
            sum[i * columns + i] += value;
        }
        return new Matrix(rows, columns, sum);
    }

    /** Returns the transpose. */
    public Matrix transpose() {
        double[] turned = new double[entries.length];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                turned[j * rows + i] = entries[i * columns + j];
            }
        }
        return new Matrix(columns, rows, turned);
    }

    /** Returns the sum of the diagonal. */
    public double trace() {
        return IntStream.range(0, rows).mapToDouble(i -> get(i, i)).sum();
    }

    /** Returns the sum with a matrix of the same shape. */
    public Matrix plus(Matrix other) {
        requireEqual(rows, other.rows);
        requireEqual(columns, other.columns);
        double[] sum = entries.clone();
        Vectors.addScaled(sum, 1, other.entries);
        return new Matrix(rows, columns, sum);
    }

    /** Returns the product with a number. */
    public Matrix times(double factor) {
        return new Matrix(rows, columns, Vectors.scaled(factor, entries));
    }

    /** Returns the product with a column vector. */
    public double[] times(double[] vector) {
        requireEqual(columns, vector.length);
        double[] product = new double[rows];
        int i = 0;
        // Each addition waits for the last, so four rows side by side take no longer than one.
        for (; i + 4 <= rows; i += 4) {
            double s0 = 0, s1 = 0, s2 = 0, s3 = 0;
            for (int j = 0, at = i * columns; j < vector.length; j++, at++) {
                s0 += entries[at] * vector[j];
                s1 += entries[at + columns] * vector[j];
                s2 += entries[at + 2 * columns] * vector[j];
                s3 += entries[at + 3 * columns] * vector[j];
            }
            product[i] = s0;
            product[i + 1] = s1;
            product[i + 2] = s2;
            product[i + 3] = s3;
        }
        for (; i < rows; i++) {
            double sum = 0;
            for (int j = 0, at = i * columns; j < vector.length; j++) {
                sum += entries[at + j] * vector[j];
            }
            product[i] = sum;
        }
        return product;
    }

    /** Returns the matrix product. */
    public Matrix times(Matrix other) {
        requireEqual(columns, other.rows);
        int width = other.columns;
        double[] product = new double[Math.multiplyExact(rows, width)];
        for (int i = 0; i < rows; i++) {
            for (int k = 0; k < columns; k++) {
                double factor = entries[i * columns + k];
                for (int j = 0; j < width; j++) {
                    product[i * width + j] += factor * other.entries[k * width + j];
                }
            }
        }
        return new Matrix(rows, width, product);
    }

    private static void requireEqual(int expected, int actual) {
        if (expected != actual) {
            throw new IllegalArgumentException("sizes differ: " + expected + " and " + actual);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Matrix that
                && rows == that.rows
                && columns == that.columns
                && Arrays.equals(entries, that.entries);
    }

    @Override
    public int hashCode() {
        return 31 * columns + Arrays.hashCode(entries);
    }

    @Override
    public String toString() {
        return Arrays.deepToString(toArray());
    }
}
