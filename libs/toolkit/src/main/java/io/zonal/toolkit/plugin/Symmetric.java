package io.zonal.toolkit.plugin;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.SymmetricOperator;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Problem;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Functions of small symmetric matrices. */
public final class Symmetric {
    private Symmetric() {}

    /** Eigenvalues by descending size, whatever their sign, and their eigenvectors as rows. */
    public record BySize(List<Double> values, Matrix vectors) {}

    /** Returns all eigenpairs, the largest in size first. */
    public static BySize bySize(Matrix matrix, LinearAlgebra algebra) {
        Eigenpairs pairs = algebra.eigen(matrix);
        double[] values = pairs.values();
        int[] order = descending(Arrays.stream(values).map(Math::abs).toArray());
        return new BySize(
                Arrays.stream(order).mapToObj(k -> values[k]).toList(),
                Matrix.of(
                        values.length, values.length, (k, j) -> pairs.vectors().get(order[k], j)));
    }

    /** Returns the positions of some values, from the largest down. */
    static int[] descending(double[] values) {
        return IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -values[k]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    /** Returns the sum of the squares of all entries. */
    public static double sumOfSquares(Matrix matrix) {
        return Arrays.stream(matrix.toArray())
                .mapToDouble(row -> Vectors.dot(row, row))
                .sum();
    }

    /** Applies a function to each eigenvalue. */
    public static Matrix map(Matrix matrix, DoubleUnaryOperator function, LinearAlgebra algebra) {
        int n = matrix.rows();
        Eigenpairs pairs = algebra.eigen(Matrix.of(n, n, (i, j) -> (matrix.get(i, j) + matrix.get(j, i)) / 2));
        double[] mapped = Arrays.stream(pairs.values()).map(function).toArray();
        return pairs.vectors()
                .transpose()
                .times(Matrix.of(n, n, (k, j) -> mapped[k] * pairs.vectors().get(k, j)));
    }

    /** Returns the leading eigenvectors of {@code rows' rows}, with their eigenvalues, without forming that matrix. */
    public static Estimate leading(Matrix rows, Problem problem, LinearAlgebra algebra) {
        Matrix transpose = rows.transpose();
        SymmetricOperator products = new SymmetricOperator() {
            @Override
            public int size() {
                return rows.columns();
            }

            @Override
            public double[] apply(double[] vector) {
                return transpose.times(rows.times(vector));
            }
        };
        Eigenpairs pairs = algebra.extremes(
                products,
                problem.rank(),
                0,
                1e-9,
                Vectors.gaussian(rows.columns(), Seeds.generator(problem.seed(), "leading")));
        double[] values = pairs.values();
        if (!(values[values.length - 1] > 1e-12 * values[0])) {
            problem.warn("the estimator saw fewer than " + problem.rank() + " directions, so the last is arbitrary");
        }
        return Estimate.of(Subspace.spanning(pairs.vectors())).withEigenvalues(values);
    }
}
