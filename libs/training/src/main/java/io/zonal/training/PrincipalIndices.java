package io.zonal.training;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.Network;
import io.zonal.toolkit.order.Ranks;
import io.zonal.validation.RowSet;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A network whose indices are uncorrelated, have mean 0 and variance 1, and are in the order of how much they matter. They are the
 * eigenvectors of the mean outer product of the link's gradient.
 *
 * @param sensitivities for each index, the loss that a small error in it costs, over its square
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record PrincipalIndices(Network network, double[] sensitivities) {
    private static final int COVARIANCE_ROWS = 2000;
    private static final int GRADIENT_ROWS = 200;

    /** The step of a difference, in standard deviations. It is long enough to see a jump. */
    private static final double STEP = 0.25;

    /** A combination of the indices that has less than this share of their variance is rounding. */
    private static final double LEAST_VARIANCE = 1e-9;

    private static final int SWEEPS = 8;

    static PrincipalIndices of(Network given, Task task) {
        Network centred = task.grid.centred(given);
        Whitening whitening = whitening(centred.points(), task);
        Network white = mixed(centred, whitening.toWhite(), whitening.fromWhite());
        Eigenpairs pairs = task.core.algebra().eigen(gradientProducts(white, task));
        return new PrincipalIndices(
                mixed(white, pairs.vectors(), pairs.vectors().transpose()), pairs.values());
    }

    /** Scales and orders the indices, and does not mix them, so that a monotone curve stays one. They may be correlated. */
    static PrincipalIndices unmixed(Network given, Task task) {
        Network centred = task.grid.centred(given);
        Matrix roots = whitening(centred.points(), task).fromWhite();
        int rank = roots.rows();
        double[] sizes = new double[rank];
        Arrays.setAll(sizes, a -> Vectors.norm(roots.row(a)));
        Network scaled = mixed(
                centred,
                Matrix.of(rank, rank, (a, b) -> a == b ? 1 / sizes[a] : 0),
                Matrix.of(rank, rank, (a, b) -> a == b ? sizes[a] : 0));
        Matrix products = gradientProducts(scaled, task);
        double[] sensitivities = new double[rank];
        Arrays.setAll(sensitivities, a -> products.get(a, a));
        int[] order = Ranks.order(Vectors.scaled(-1, sensitivities));
        Matrix ordering = Matrix.of(rank, rank, (k, a) -> order[k] == a ? 1 : 0);
        return new PrincipalIndices(mixed(scaled, ordering, ordering.transpose()), RowSet.select(sensitivities, order));
    }

    /** A matrix that takes some indices to uncorrelated ones of variance 1, and its inverse. */
    record Whitening(Matrix toWhite, Matrix fromWhite) {}

    /** Takes points whose mean is 0. */
    static Whitening whitening(Matrix points, Task task) {
        return whitening(sample(points, task), task);
    }

    /** Returns the indices of some rows. */
    static double[][] sample(Matrix points, Task task) {
        double[][] indices = new double[Math.min(COVARIANCE_ROWS, task.rows.count())][];
        Arrays.setAll(indices, i -> Grid.indices(points, task.rows.cells, i));
        return indices;
    }

    static Whitening whitening(double[][] indices, Task task) {
        Matrix covariance = task.core.regressions().gram(Matrix.ofRows(indices)).times(1.0 / indices.length);
        int rank = covariance.rows();
        double[] sizes = new double[rank];
        Arrays.setAll(sizes, a -> covariance.get(a, a) > 0 ? Math.sqrt(covariance.get(a, a)) : 1);
        Eigenpairs pairs =
                task.core.algebra().eigen(Matrix.of(rank, rank, (a, b) -> covariance.get(a, b) / sizes[a] / sizes[b]));
        double[] roots = Arrays.stream(pairs.values())
                .map(value -> Math.sqrt(Math.max(LEAST_VARIANCE, value)))
                .toArray();
        return new Whitening(
                Matrix.of(rank, rank, (k, a) -> pairs.vectors().get(k, a) / roots[k] / sizes[a]),
                Matrix.of(rank, rank, (a, k) -> pairs.vectors().get(k, a) * roots[k] * sizes[a]));
    }

    /** Returns the function of the indices {@code forth u}, from which {@code back} gives {@code u} again, or its best guess. */
    static Network mixed(Network network, Matrix forth, Matrix back) {
        return new Network(
                network.points().times(forth.transpose()), network.link().after(back, new double[back.rows()]));
    }

    private static Matrix gradientProducts(Network network, Task task) {
        int rank = network.link().indices();
        int count = Math.min(GRADIENT_ROWS, task.rows.count());
        Matrix sum = Matrix.zeros(rank, rank);
        for (int i = 0; i < count; i++) {
            double[] indices = Grid.indices(network.points(), task.rows.cells, i);
            double[] here = stabilised(network, indices, i, task);
            double[][] gradients = new double[rank][];
            for (int a = 0; a < rank; a++) {
                double[] moved = indices.clone();
                moved[a] += i % 2 == 0 ? STEP : -STEP;
                gradients[a] = stabilised(network, moved, i, task);
                Vectors.addScaled(gradients[a], -1, here);
            }
            sum = sum.plus(Matrix.of(rank, rank, (a, b) -> Vectors.dot(gradients[a], gradients[b])));
        }
        return sum.times(1 / (count * STEP * STEP));
    }

    private static double[] stabilised(Network network, double[] indices, int row, Task task) {
        return task.responses.stabilised(task.responses.means(network.link().at(indices), task.offset(row)));
    }

    /** Keeps the first so many, and holds the others at their mean. */
    PrincipalIndices first(int rank) {
        return new PrincipalIndices(resized(network, rank), Arrays.copyOf(sensitivities, rank));
    }

    /** Drops the last indices of a network, or adds some that do nothing. */
    static Network resized(Network network, int rank) {
        Matrix kept = Matrix.of(rank, network.link().indices(), (a, b) -> a == b ? 1 : 0);
        return mixed(network, kept, kept.transpose());
    }

    /**
     * Turns them among themselves so that each column adds to few of them, and puts them in order again. Like varimax, it
     * maximises the sum of the squares of the variances that each column adds to each index, by Jacobi's rotations.
     */
    PrincipalIndices sparse(Grid grid) {
        int rank = sensitivities.length;
        double[][][] covariances = new double[grid.columns.size()][][];
        Arrays.setAll(covariances, j -> covariance(grid, j));
        double[][] turn = Matrix.identity(rank).toArray();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int a = 0; a < rank; a++) {
                for (int b = a + 1; b < rank; b++) {
                    rotate(covariances, turn, a, b);
                }
            }
        }
        double[] turned = new double[rank];
        Arrays.setAll(
                turned,
                k -> IntStream.range(0, rank)
                        .mapToDouble(a -> turn[k][a] * turn[k][a] * sensitivities[a])
                        .sum());
        int[] order = Ranks.order(Vectors.scaled(-1, turned));
        Matrix ordered = Matrix.of(rank, rank, (k, a) -> turn[order[k]][a]);
        return new PrincipalIndices(mixed(network, ordered, ordered.transpose()), RowSet.select(turned, order));
    }

    private double[][] covariance(Grid grid, int column) {
        double[][] points = new double[sensitivities.length][];
        Arrays.setAll(points, a -> grid.pointsOf(network.points(), column, a));
        return Matrix.of(
                        points.length,
                        points.length,
                        (a, b) -> grid.columns.get(column).meanOfProduct(points[a], points[b]))
                .toArray();
    }

    private static void rotate(double[][][] covariances, double[][] turn, int a, int b) {
        double along = 0;
        double across = 0;
        for (double[][] covariance : covariances) {
            double difference = covariance[a][a] - covariance[b][b];
            double twice = 2 * covariance[a][b];
            along += difference * difference - twice * twice;
            across += 2 * difference * twice;
        }
        double angle = Math.atan2(across, along) / 4;
        double cos = Math.cos(angle);
        double sin = Math.sin(angle);
        rotateRows(turn, a, b, cos, sin);
        for (double[][] covariance : covariances) {
            rotateRows(covariance, a, b, cos, sin);
            for (double[] row : covariance) {
                double first = row[a];
                row[a] = cos * first + sin * row[b];
                row[b] = cos * row[b] - sin * first;
            }
        }
    }

    private static void rotateRows(double[][] matrix, int a, int b, double cos, double sin) {
        double[] first = matrix[a].clone();
        for (int k = 0; k < first.length; k++) {
            matrix[a][k] = cos * first[k] + sin * matrix[b][k];
            matrix[b][k] = cos * matrix[b][k] - sin * first[k];
        }
    }
}
