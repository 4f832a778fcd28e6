package io.zonal.planner;

import io.zonal.api.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The integral of each polynomial over each bin of the label, and, in one more row, against the centred label.
 *
 * <p>Quadrature fills one batch. Monte Carlo fills several, so that a product of two integrals can be estimated without
 * bias from different batches, and its error by leaving one out.
 */
final class Integrals {
    /** The argument that leaves no batch out. */
    static final int ALL = -1;

    private final double[][][] batches;
    private final double[][] totals;
    private final int labelRow;
    private double labelSquare;
    private double unresolved;

    Integrals(int batchCount, int bins, int functions) {
        this.batches = new double[batchCount][bins + 1][functions];
        this.totals = new double[bins + 1][functions];
        this.labelRow = bins;
    }

    void addToBin(int batch, int bin, double weight, double[] polynomials) {
        Vectors.addScaled(batches[batch][bin], weight, polynomials);
    }

    /** Takes the mean and the variance of the centred label at one point. */
    void addLabel(int batch, double weight, double mean, double variance, double[] polynomials) {
        addToBin(batch, labelRow, weight * mean, polynomials);
        labelSquare += weight * (variance + mean * mean);
    }

    /** Records the most energy that a piece which was not integrated well could have added. */
    void addUnresolved(double energy) {
        unresolved += energy;
    }

    void add(double weight, Integrals other) {
        for (int row = 0; row <= labelRow; row++) {
            for (int batch = 0; batch < batches.length; batch++) {
                Vectors.addScaled(batches[batch][row], weight, other.batches[batch][row]);
                Vectors.addScaled(totals[row], weight, other.batches[batch][row]);
            }
        }
        labelSquare += weight * other.labelSquare;
        unresolved += weight * other.unresolved;
    }

    /** Returns a copy with a total mass of 1, ready to be read. */
    Integrals normalised() {
        double mass = Arrays.stream(batches)
                .flatMap(batch -> Arrays.stream(batch, 0, labelRow))
                .mapToDouble(row -> row[0])
                .sum();
        Integrals copy = empty();
        copy.add(1 / mass, this);
        return copy;
    }

    Integrals empty() {
        return new Integrals(batches.length, labelRow, totals[0].length);
    }

    int batchCount() {
        return batches.length;
    }

    double unresolved() {
        return unresolved;
    }

    double labelMean() {
        return totals[labelRow][0];
    }

    /** Returns the rows that some queries can use. */
    int[] rows(Queries queries) {
        return queries == Queries.ANY ? IntStream.range(0, labelRow).toArray() : new int[] {labelRow};
    }

    /** Returns the mean square of a row's function of the label: the mass of a bin, or the variance of the label. */
    double norm(int row) {
        return row < labelRow ? totals[row][0] : labelSquare - labelMean() * labelMean();
    }

    /** Returns the coefficient of a row's function in the regression of a polynomial on the label. */
    double coefficient(int row, int function) {
        return isUsable(row) ? totals[row][function] / norm(row) : 0;
    }

    /** Returns the mean product of the regressions of two polynomials on the label, leaving out one batch or none. */
    double product(Queries queries, int first, int second, int leftOut) {
        double sum = 0;
        for (int row = queries == Queries.ANY ? 0 : labelRow;
                row < (queries == Queries.ANY ? labelRow : labelRow + 1);
                row++) {
            if (isUsable(row)) {
                sum += product(row, first, second, leftOut) / norm(row);
            }
        }
        return sum;
    }

    private double product(int row, int first, int second, int leftOut) {
        int count = batches.length;
        if (count == 1) {
            return totals[row][first] * totals[row][second];
        }
        double a = 0;
        double b = 0;
        double sameBatch = 0;
        for (int batch = 0; batch < count; batch++) {
            if (batch != leftOut) {
                double[] sums = batches[batch][row];
                a += sums[first];
                b += sums[second];
                sameBatch += sums[first] * sums[second];
            }
        }
        double used = leftOut == ALL ? count : count - 1;
        return (a * b - sameBatch) * count * count / (used * (used - 1));
    }

    private boolean isUsable(int row) {
        return norm(row) > (row < labelRow ? 1e-200 : 1e-12 * labelSquare);
    }
}
