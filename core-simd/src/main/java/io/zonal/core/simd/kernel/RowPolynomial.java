package io.zonal.core.simd.kernel;

import io.zonal.core.simd.lanes.Layout;
import io.zonal.core.simd.lanes.Primitives;
import io.zonal.toolkit.polynomials.Gegenbauer;
import io.zonal.toolkit.polynomials.Polynomial;
import java.util.Arrays;
import java.util.List;

/** A polynomial in {@code t} that differs by row: each label column times a polynomial of its own. */
final class RowPolynomial {
    private final double[][] byColumn;
    private final float[] recurrence;
    private final float[] coefficients;

    RowPolynomial(Gegenbauer sphere, List<Polynomial> polynomials) {
        this.byColumn = polynomials.stream().map(sphere::expand).toArray(double[][]::new);
        int length =
                Arrays.stream(byColumn).mapToInt(column -> column.length).max().orElseThrow();
        this.coefficients = new float[length];
        this.recurrence = new float[length];
        for (int k = 0; k < length; k++) {
            recurrence[k] = (float) -sphere.recurrence(k + 1);
        }
    }

    /** Evaluates one row's polynomial at the cosines of a team, with each column multiplied by its gain. */
    void evaluate(Primitives loops, float[] factors, int row, double[] gains, float[] cosines, float[] out) {
        Arrays.fill(coefficients, 0);
        for (int c = 0; c < byColumn.length; c++) {
            double factor = gains[c] * factors[Layout.at(row, c)];
            for (int k = 0; k < byColumn[c].length; k++) {
                coefficients[k] += (float) (factor * byColumn[c][k]);
            }
        }
        loops.series(cosines, coefficients, recurrence, out, Layout.TEAM);
    }
}
