package io.zonal.planner;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.spi.Coefficient;
import io.zonal.api.spi.Shell;
import io.zonal.toolkit.labels.Slices;
import java.util.Arrays;

/** The regression of one degree's polynomials on the label: a table by radius and bin, interpolated in the radius. */
final class TabulatedCoefficient implements Coefficient {
    private static final long serialVersionUID = 1;

    /** With several indices, only the strongest combinations of the polynomials are kept. */
    private static final int MOST_FUNCTIONS = 8;

    private static final double WEAKEST = 0.05;

    private final Queries queries;
    private final Slices slices;
    private final double[] radii;
    private final double[] labelMeans;

    /** By radius, row and function. Correlation queries have one row, which multiplies the centred label. */
    private final double[][][] table;

    private final double energy;

    TabulatedCoefficient(Expansion expansion, Queries queries, int degree) {
        boolean resolved = degree <= expansion.basis().highestDegree()
                && expansion.energy(queries, degree, 0).isResolved();
        int[] functions = resolved ? expansion.basis().ofDegree(degree, 0) : new int[0];
        Matrix combinations = strongest(expansion, queries, functions, degree);
        this.queries = queries;
        this.slices = expansion.bins().slices();
        this.radii = expansion.shells().stream().mapToDouble(Shell::radius).toArray();
        this.labelMeans = expansion.parts().stream()
                .mapToDouble(part -> expansion.bins().centre() + part.labelMean())
                .toArray();

        this.table = new double[radii.length][][];
        double sum = 0;
        for (int s = 0; s < radii.length; s++) {
            Integrals part = expansion.parts().get(s);
            int[] rows = part.rows(queries);
            table[s] = Arrays.stream(rows)
                    .mapToObj(row -> combinations.times(Arrays.stream(functions)
                            .mapToDouble(f -> part.coefficient(row, f))
                            .toArray()))
                    .toArray(double[][]::new);
            for (int k = 0; k < rows.length; k++) {
                sum += expansion.shells().get(s).weight() * part.norm(rows[k]) * Vectors.dot(table[s][k], table[s][k]);
            }
        }
        this.energy = sum;
    }

    private static Matrix strongest(Expansion expansion, Queries queries, int[] functions, int degree) {
        int count = functions.length;
        if (count <= 1) {
            return Matrix.of(1, count, (i, j) -> 1);
        }
        Eigenpairs axes = expansion
                .algebra()
                .eigen(Matrix.of(count, count, (i, j) -> expansion.product(queries, functions[i], functions[j])));
        double[] values = axes.values();
        long strong = Arrays.stream(values)
                .filter(value -> value >= WEAKEST * values[0])
                .limit(MOST_FUNCTIONS)
                .count();
        return axes.vectors().firstRows((int) Math.max(
                strong, expansion.directions(queries, degree, 0).energies().size()));
    }

    @Override
    public void apply(double[] labels, double radius, double[] result) {
        int found = Arrays.binarySearch(radii, radius);
        int next = found >= 0 ? found : -found - 1;
        int above = Math.min(next, radii.length - 1);
        int below = Math.max(next - 1, 0);
        double share = above == below ? 1 : (radius - radii[below]) / (radii[above] - radii[below]);
        int row = queries == Queries.ANY ? slices.indexOf(labels[0]) : 0;
        Vectors.addScaled(result, share * factor(above, labels[0]), table[above][row]);
        Vectors.addScaled(result, (1 - share) * factor(below, labels[0]), table[below][row]);
    }

    private double factor(int shell, double label) {
        return queries == Queries.ANY ? 1 : label - labelMeans[shell];
    }

    @Override
    public int count() {
        return table[0][0].length;
    }

    @Override
    public double energy() {
        return energy;
    }
}
