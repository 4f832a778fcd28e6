package io.zonal.estimators.auto.sparse;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.toolkit.plugin.Symmetric;
import io.zonal.toolkit.smoothing.Refinement;
import io.zonal.toolkit.smoothing.Responses;
import io.zonal.toolkit.smoothing.Smoother;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A smooth link of directions that involve only some columns.
 *
 * @param weights the smoother's axes, as weights on all columns
 * @param cost the deviance, plus {@code 2 log d} for each weight that is not 0
 */
record SparseFit(ColumnSubsets.Part part, Refinement refinement, Smoother smoother, Matrix weights, double cost) {
    private static final int STEPS = 8;
    private static final double SMALL_STEP = 0.05;

    /** Refines directions in the predictors of a part. */
    static SparseFit refined(ColumnSubsets.Part part, Subspace start, int columnCount, Core core) {
        Refinement refinement = new Refinement(part.problem(), Responses.Kind.LAW, core);
        Smoother.Validated fit = refinement.fine(start, STEPS);
        Matrix onPart = fit.smoother().axes().times(part.whitener());
        Matrix placing = Matrix.of(
                part.columns().size(), columnCount, (k, j) -> part.columns().get(k) == j ? 1 : 0);
        return new SparseFit(
                part,
                refinement,
                fit.smoother(),
                onPart.times(placing),
                fit.loss() * refinement.rows().rows()
                        + price(columnCount) * start.rank() * part.columns().size());
    }

    private static double price(int columnCount) {
        return 2 * Math.log(columnCount);
    }

    int rank() {
        return weights.rows();
    }

    /** Returns the directions, as far as the columns of another part reach, in its predictors. */
    Subspace within(ColumnSubsets.Part other, LinearAlgebra algebra) {
        Matrix there = Matrix.of(
                rank(),
                other.columns().size(),
                (a, k) -> weights.get(a, other.columns().get(k)));
        // The small second term keeps the rows independent where the part has lost an index's columns.
        return Subspace.spanning(algebra.solve(other.whitener().transpose(), there)
                .plus(Matrix.of(rank(), there.columns(), (a, k) -> a == k ? 1e-6 : 0)));
    }

    /** Returns the columns whose Wald statistic is worth their price, the best first, and at least one more than the rank. */
    List<Integer> needed(Core core) {
        int size = part.columns().size();
        Matrix curvature = smoother.curvature(refinement.smoothers().samples(), core);
        Matrix toColumns = Matrix.of(
                rank() * size,
                rank() * size,
                (i, j) -> i / size == j / size ? part.whitener().get(j % size, i % size) : 0);
        Matrix covariance = core.algebra()
                .solve(curvature.plusDiagonal(1e-6 * curvature.trace() / curvature.rows() + 1e-12), toColumns)
                .times(toColumns.transpose());
        double[] statistics = IntStream.range(0, size)
                .mapToDouble(k -> {
                    double[] weight = weights.column(part.columns().get(k));
                    Matrix own = Matrix.of(rank(), rank(), (a, b) -> covariance.get(a * size + k, b * size + k));
                    return refinement.rows().rows()
                            * Vectors.dot(weight, core.algebra().solve(own, weight));
                })
                .toArray();
        long worthy = Arrays.stream(statistics)
                .filter(value -> value > price(weights.columns()) + 2 * (rank() - 1))
                .count();
        return IntStream.range(0, size)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -statistics[k]))
                .limit(Math.max(worthy, rank() + 1))
                .map(part.columns()::get)
                .toList();
    }

    /**
     * Returns, for each index, the slope of each row's loss along it. Its moment with a column of degree 1 is the score for adding
     * that column to the index.
     */
    double[][] slopes(ColumnSubsets columns, Core core) {
        Matrix precision = Symmetric.map(smoother.residuals(), value -> 1 / (Math.abs(value) + 0.02), core.algebra());
        Matrix indices = Matrix.ofRows(columns.indices(weights));
        double[][] residuals = residuals(columns, refinement.responses().size());
        double[][] slopes = new double[rank()][columns.rows()];
        for (int i = 0; i < columns.rows(); i++) {
            double[] here = indices.column(i);
            double[] pull = precision.times(residuals[i]);
            double level = Vectors.dot(pull, smoother.predict(here));
            for (int a = 0; a < rank(); a++) {
                double[] there = here.clone();
                there[a] += SMALL_STEP;
                slopes[a][i] = Vectors.dot(pull, smoother.predict(there)) - level;
            }
        }
        return slopes;
    }

    /** Returns each row's residuals, alone and times each index. Their moments show the columns of a further direction. */
    double[][] residualProducts(ColumnSubsets columns) {
        int size = refinement.responses().size();
        double[][] indices = columns.indices(weights);
        double[][] residuals = residuals(columns, size);
        return Matrix.of(
                        (rank() + 1) * size,
                        columns.rows(),
                        (f, i) -> residuals[i][f % size] * (f < size ? 1 : indices[f / size - 1][i]))
                .toArray();
    }

    private double[][] residuals(ColumnSubsets columns, int size) {
        Matrix indices = Matrix.ofRows(columns.indices(weights));
        double[] labels = columns.labels();
        double[][] residuals = new double[labels.length][size];
        for (int i = 0; i < labels.length; i++) {
            refinement.responses().evaluate(labels[i], residuals[i]);
            Vectors.addScaled(residuals[i], -1, smoother.predict(indices.column(i)));
        }
        return residuals;
    }
}
