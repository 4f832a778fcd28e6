package io.zonal.estimators.auto.sparse;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.TableFacts;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.smoothing.Refinement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** Rows in memory, in the table's own columns, from which a few columns at a time are taken. */
final class ColumnSubsets {
    /** A few hundred megabytes. */
    private static final double MOST_CELLS = 1e7;

    private final Problem problem;
    private final Subsample rows;
    private final Core core;

    /** The standardised values of each column. */
    private final double[][] values;

    /** Takes the coordinates of the samples to those values, up to a shift. */
    private final double[] scales;

    /**
     * Some columns as a problem of their own, whose predictors are whitened.
     *
     * @param whitener takes the columns to those predictors
     */
    record Part(List<Integer> columns, Matrix whitener, Problem problem) {}

    ColumnSubsets(Problem problem, Core core) {
        this.problem = problem;
        this.core = core;
        this.rows = problem.samples().subsample(mostRows(problem), problem.seed());
        this.values = problem.unmixing()
                .map(rows::indices)
                .orElseGet(rows::inputs)
                .transpose()
                .toArray();
        this.scales =
                Arrays.stream(values).mapToDouble(ColumnSubsets::standardise).toArray();
    }

    static int mostRows(Problem problem) {
        return (int) Math.min(
                (double) problem.samples().rows(),
                Math.max(
                        2000,
                        Math.min(
                                Refinement.WORKING_ROWS,
                                MOST_CELLS / problem.samples().dimension())));
    }

    /** Centres and scales values in place, and returns the factor, which is 0 for a constant. */
    static double standardise(double[] values) {
        double mean = Arrays.stream(values).average().orElseThrow();
        Arrays.setAll(values, i -> values[i] - mean);
        double deviation = Vectors.norm(values) / Math.sqrt(values.length);
        double factor = deviation > 1e-6 * Math.abs(mean) ? 1 / deviation : 0;
        Arrays.setAll(values, i -> factor * values[i]);
        return factor;
    }

    int count() {
        return values.length;
    }

    int rows() {
        return values[0].length;
    }

    double[] labels() {
        return rows.labels().column(0);
    }

    double[] values(int column) {
        return values[column].clone();
    }

    /** Returns the indices of each row, one for each row of weights on all columns. */
    double[][] indices(Matrix weights) {
        double[][] indices = new double[weights.rows()][rows()];
        for (int a = 0; a < indices.length; a++) {
            for (int j = 0; j < count(); j++) {
                Vectors.addScaled(indices[a], weights.get(a, j), weights.get(a, j) == 0 ? new double[0] : values[j]);
            }
        }
        return indices;
    }

    /** Takes some columns, but none that those before it nearly determine. */
    Part part(Collection<Integer> wanted) {
        List<Integer> kept = new ArrayList<>();
        List<double[]> axes = new ArrayList<>();
        List<double[]> mixes = new ArrayList<>();
        for (int column : wanted) {
            double[] rest = values(column);
            double[] mix = new double[wanted.size()];
            mix[kept.size()] = 1;
            for (int k = 0; k < axes.size(); k++) {
                double share = Vectors.dot(rest, axes.get(k)) / rows();
                Vectors.addScaled(rest, -share, axes.get(k));
                Vectors.addScaled(mix, -share, mixes.get(k));
            }
            double deviation = Vectors.norm(rest) / Math.sqrt(rows());
            if (deviation > 0.03) {
                kept.add(column);
                axes.add(Vectors.scaled(1 / deviation, rest));
                mixes.add(Vectors.scaled(1 / deviation, mix));
            }
        }
        int size = kept.size();
        Samples samples = core.samples(
                        Rows.of(size, (i, j) -> axes.get(j)[i], labels(), core), AffineMap.identity(size))
                .cached();
        return new Part(
                kept,
                Matrix.of(size, size, (k, j) -> mixes.get(k)[j]),
                Problem.of(samples)
                        .withFacts(TableFacts.of(problem.classes(), false))
                        .withSeed(problem.seed())
                        .withEffort(problem.effort()));
    }

    /** Takes weights on all columns to directions in the coordinates of the samples. */
    Subspace directions(Matrix weights) {
        Matrix unscaled = Matrix.of(weights.rows(), count(), (a, j) -> weights.get(a, j) * scales[j]);
        return Subspace.spanning(problem.unmixing().map(unscaled::times).orElse(unscaled));
    }
}
