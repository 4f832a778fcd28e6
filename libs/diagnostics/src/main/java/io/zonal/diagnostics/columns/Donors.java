package io.zonal.diagnostics.columns;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Factorisation;
import io.zonal.diagnostics.Distances;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Redraws some columns of a row given its others, by predictive mean matching: they come from another row, for which the other
 * columns predict about the same. So redrawn values are real ones, whatever their law.
 */
final class Donors {

    /** The first so many rows may give their values. */
    private static final int POOL = 500;

    /** Predictions within this share of the residuals' standard deviation are as good as the same. */
    private static final double SAME = 0.15;

    /** A row that decides its own prediction alone is taken to decide this much of it. */
    private static final double MOST_LEVERAGE = 0.9;

    private static final double LEAST_RIDGE = 1e-3;

    private final ColumnScores scores;
    private final int[] used;
    private final Matrix precision;
    private final int[] recipients;
    private final int pool;
    private final Core core;

    /** The scores of the pool and then of the recipients, their products with the precision, and each row's leverage. */
    private final Matrix rows;

    private final Matrix products;
    private final double[] leverages;

    /** Takes the columns that may be redrawn or given, and the positions of the rows that are to be redrawn. */
    Donors(ColumnScores scores, List<Integer> columns, int[] recipients, Core core) {
        this.scores = scores;
        this.used = scores.of(columns);
        this.recipients = recipients;
        this.core = core;
        int n = scores.score(used[0]).length;
        double width = used.length / (double) n;
        Matrix ridged = Matrix.of(used.length, used.length, (a, b) -> scores.correlation(used[a], used[b]))
                .plusDiagonal(Math.max(LEAST_RIDGE, Math.min(width, width * width)));
        this.precision = inverse(ridged, core);
        this.pool = Math.min(POOL, n);
        this.rows = Matrix.of(
                pool + recipients.length,
                used.length,
                (i, j) -> scores.score(used[j])[i < pool ? i : recipients[i - pool]]);
        this.products = rows.times(precision);
        this.leverages = IntStream.range(0, rows.rows())
                .mapToDouble(i -> Vectors.dot(rows.row(i), products.row(i)) / n)
                .toArray();
    }

    /** Inverts correlations that have a ridge. */
    static Matrix inverse(Matrix ridged, Core core) {
        Factorisation factor = core.algebra().factor(ridged).orElseThrow();
        return Matrix.ofRows(Arrays.stream(Matrix.identity(ridged.rows()).toArray())
                .map(factor::solve)
                .toArray(double[][]::new));
    }

    /** Returns, for each recipient, the positions of so many donors of some columns. */
    int[][] of(List<Integer> columns, int count, RandomGenerator random) {
        int[] own = Arrays.stream(scores.of(columns))
                .map(j -> Ints.indexOf(used, j))
                .toArray();
        double[][] predicted = predicted(own);
        double same = SAME
                * SAME
                * IntStream.range(0, pool)
                        .mapToDouble(i -> Distances.squareWithin(predicted[i], select(rows, i, own), Double.MAX_VALUE))
                        .average()
                        .orElseThrow();
        int[][] donors = new int[recipients.length][];
        Arrays.setAll(donors, r -> nearest(predicted, r, Math.min(count, pool - 1), same, random.nextInt(pool)));
        return donors;
    }

    /** With precision {@code P}, the residuals of a block {@code J} on the rest are {@code P_JJ^-1 (P z)_J}. Each row is left out. */
    private double[][] predicted(int[] own) {
        int n = scores.score(used[0]).length;
        Factorisation block = core.algebra()
                .factor(Matrix.of(own.length, own.length, (a, b) -> precision.get(own[a], own[b])))
                .orElseThrow();
        double[][] predicted = new double[rows.rows()][];
        for (int i = 0; i < predicted.length; i++) {
            double[] product = select(products, i, own);
            double[] residual = block.solve(product);
            double leverage = Math.min(MOST_LEVERAGE, leverages[i] - Vectors.dot(product, residual) / n);
            predicted[i] = select(rows, i, own);
            Vectors.addScaled(predicted[i], -1 / (1 - leverage), residual);
        }
        return predicted;
    }

    private static double[] select(Matrix matrix, int row, int[] columns) {
        double[] values = new double[columns.length];
        Arrays.setAll(values, k -> matrix.get(row, columns[k]));
        return values;
    }

    /** Goes round the pool from a start, until it has enough donors that are as good as the same. Otherwise it keeps the nearest. */
    private int[] nearest(double[][] predicted, int recipient, int count, double same, int start) {
        int[] donors = new int[count];
        double[] squares = new double[count];
        Arrays.fill(squares, Double.POSITIVE_INFINITY);
        int worst = 0;
        for (int step = 0; step < pool && squares[worst] > same; step++) {
            int donor = (start + step) % pool;
            double square = Distances.squareWithin(predicted[donor], predicted[pool + recipient], squares[worst]);
            if (square < squares[worst] && donor != recipients[recipient]) {
                donors[worst] = donor;
                squares[worst] = square;
                worst = Doubles.indexOf(squares, Doubles.max(squares));
            }
        }
        return donors;
    }
}
