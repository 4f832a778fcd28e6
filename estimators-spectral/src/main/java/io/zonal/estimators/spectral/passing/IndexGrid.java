package io.zonal.estimators.spectral.passing;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.toolkit.labels.Channel;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Evenly spaced points that cover the law of one or two standard normal indices, and a basis for functions on them. */
final class IndexGrid {
    private static final double REACH = 4;
    private static final double REACH_OF_CENTRES = 3;

    final double spacing;
    final double[][] points;

    /** The value of each function of the basis, at each point. */
    final double[][] basis;

    private final double[] chances;

    IndexGrid(int rank) {
        spacing = rank == 1 ? 0.125 : 0.4;
        points = lattice(rank, spacing, REACH);
        double gap = rank == 1 ? 0.6 : 1.2;
        double[][] centres = lattice(rank, gap, REACH_OF_CENTRES);
        Bumps bumps = new Bumps(
                Matrix.ofRows(centres),
                Arrays.stream(centres)
                        .mapToDouble(centre -> (rank == 1 ? 2.5 : 2) * gap)
                        .toArray());
        basis = Arrays.stream(points).map(bumps::at).toArray(double[][]::new);
        double[] density = Arrays.stream(points)
                .mapToDouble(z -> Math.exp(-Vectors.dot(z, z) / 2))
                .toArray();
        chances = Vectors.scaled(1 / Arrays.stream(density).sum(), density);
    }

    private static double[][] lattice(int rank, double gap, double reach) {
        int half = (int) (reach / gap + 1e-9);
        int side = 2 * half + 1;
        return IntStream.range(0, rank == 1 ? side : side * side)
                .mapToObj(k -> rank == 1
                        ? new double[] {k - half}
                        : new double[] {k % side - half, Math.floorDiv(k, side) - half})
                .map(steps -> Vectors.scaled(gap, steps))
                .filter(z -> Vectors.norm(z) <= reach + 1e-9)
                .toArray(double[][]::new);
    }

    /** Returns the coefficients of the increasing function of a shape that is standard normal. */
    double[] normalScores(ToDoubleFunction<double[]> shape, LinearAlgebra algebra) {
        double[] values = Arrays.stream(points).mapToDouble(shape).toArray();
        double[] scores = Arrays.stream(values)
                .map(value -> IntStream.range(0, values.length)
                        .mapToDouble(g ->
                                chances[g] * (Math.abs(values[g] - value) < 1e-9 ? 0.5 : values[g] < value ? 1 : 0))
                        .sum())
                .map(share -> Math.max(-3, Math.min(3, Channel.quantile(share))))
                .toArray();
        Matrix weighted = Matrix.of(basis[0].length, points.length, (f, g) -> chances[g] * basis[g][f]);
        return algebra.solve(weighted.times(Matrix.ofRows(basis)).plusDiagonal(1e-4), weighted.times(scores));
    }
}
