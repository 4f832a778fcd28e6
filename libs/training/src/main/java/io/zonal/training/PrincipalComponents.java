package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Vectors;
import io.zonal.api.core.Architecture;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.SlotRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * The leading principal components of the standardised numbers. Gradient descent is slow along weak ones, as in a spectrum, unless
 * its steps are whitened.
 *
 * @param axes one row for each, with an entry for each column of the grid
 * @param variances in descending order
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record PrincipalComponents(Matrix axes, double[] variances, int rows) {
    private static final int MOST = 64;
    private static final int MOST_ROWS = 2000;

    /** Components that vary less than this are rounding. */
    private static final double LEAST = 1e-12;

    /** The slopes along all other components get no larger steps than this. */
    private static final double LARGEST_PLAIN = 3;

    /** Beside a link, rows support this many times their root as components. */
    private static final double SUPPORTED = 1.3;

    /** They are those of the rows' projection on a few random mixtures of themselves, after one step of the power method. */
    static PrincipalComponents of(TrainingRows rows) {
        Grid grid = rows.grid;
        int count = Math.min(MOST_ROWS, rows.count());
        double[] line =
                grid.points(1, (j, a) -> CurveBasis.line(grid.columns.get(j))).column(0);
        SlotRows cells = rows.cells;
        Matrix x = Matrix.of(count, cells.columns(), (i, j) -> {
            int cell = i * cells.columns() + j;
            double share = cells.shares()[cell];
            int slot = cells.slots()[cell];
            return share > 0 ? (1 - share) * line[slot] + share * line[slot + 1] : line[slot];
        });
        Matrix basis = cells.columns() <= MOST ? Matrix.identity(cells.columns()) : range(x, rows);
        Eigenpairs pairs = rows.core
                .algebra()
                .eigen(rows.core.regressions().gram(x.times(basis.transpose())).times(1.0 / count));
        double[] variances = Arrays.stream(pairs.values())
                .filter(variance -> variance > LEAST)
                .toArray();
        return new PrincipalComponents(
                pairs.vectors().firstRows(variances.length).times(basis), variances, rows.count());
    }

    private static Matrix range(Matrix x, TrainingRows rows) {
        RandomGenerator random = Seeds.generator(rows.seed, "components");
        Matrix mixtures = Matrix.of(Math.min(MOST, x.rows()), x.rows(), (k, i) -> random.nextGaussian());
        Matrix rough = orthonormal(mixtures.times(x));
        return orthonormal(orthonormal(x.times(rough.transpose()).transpose()).times(x));
    }

    /** Gram and Schmidt's method, twice over. It leaves out a row that the earlier ones span. */
    private static Matrix orthonormal(Matrix rows) {
        List<double[]> basis = new ArrayList<>();
        for (double[] row : rows.toArray()) {
            double length = Vectors.norm(row);
            for (int pass = 0; pass < 2; pass++) {
                basis.forEach(earlier -> Vectors.addScaled(row, -Vectors.dot(row, earlier), earlier));
            }
            if (Vectors.norm(row) > LEAST * length) {
                basis.add(Vectors.unit(row));
            }
        }
        return Matrix.of(basis.size(), rows.columns(), (k, j) -> basis.get(k)[j]);
    }

    /** Returns how many independent columns the table is worth: each component counts by its variance, but at most as one. */
    double effectiveColumns() {
        return axes.columns()
                - Arrays.stream(variances)
                        .map(variance -> Math.max(0, variance - 1))
                        .sum();
    }

    /** Returns the variance of the first component beyond those that the rows support beside a link, or 0. */
    double weakestSupported() {
        int supported = (int) (SUPPORTED * Math.sqrt(rows));
        return supported < variances.length ? variances[supported] : 0;
    }

    /** Returns {@code (covariance + ridge)^(-1/2)}. It takes all later components to be like the last one. */
    Architecture.Preconditioner whitening(double ridge) {
        double plain = variances.length == 0
                ? 1
                : Math.min(LARGEST_PLAIN, 1 / Math.sqrt(variances[variances.length - 1] + ridge));
        return new Architecture.Preconditioner(
                plain,
                axes,
                Arrays.stream(variances)
                        .map(variance -> 1 / Math.sqrt(variance + ridge) - plain)
                        .toArray());
    }
}
