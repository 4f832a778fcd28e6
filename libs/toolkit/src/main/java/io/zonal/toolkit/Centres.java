package io.zonal.toolkit;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Bumps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Places bumps where the points are, by k-means. */
public final class Centres {
    private static final int ROUNDS = 4;

    /** The points per centre that k-means looks at. */
    private static final int PER_CENTRE = 24;

    /** A bump's radius, over the distance to the last of its centre's two neighbours in each dimension. */
    private static final double OVERLAP = 2.2;

    private Centres() {}

    /** Returns up to {@code count} bumps for points of about unit variance, which are in random order. */
    public static Bumps of(Matrix points, int count) {
        double[][] rows = points.firstRows(Math.min(points.rows(), Math.max(600, PER_CENTRE * count)))
                .toArray();
        double[][] centres = spreadOut(rows, count);
        for (int round = 0; round < ROUNDS; round++) {
            centres = means(rows, centres);
        }
        double[][] placed = centres;
        int neighbour = Math.min(2 * points.columns(), placed.length - 1);
        return new Bumps(
                Matrix.ofRows(placed),
                Arrays.stream(placed)
                        .mapToDouble(centre -> Arrays.stream(placed)
                                .mapToDouble(other -> squaredDistance(centre, other))
                                .sorted()
                                .toArray()[neighbour])
                        .map(square -> square > 0 ? OVERLAP * Math.sqrt(square) : 1)
                        .toArray());
    }

    /** Multiplies each radius. */
    public static Bumps scaled(Bumps bumps, double factor) {
        return new Bumps(
                bumps.centres(),
                IntStream.range(0, bumps.centres().rows())
                        .mapToDouble(c -> factor * bumps.radius(c))
                        .toArray());
    }

    /** Each next centre is the point farthest from the earlier ones, so k-means starts from an even cover. */
    private static double[][] spreadOut(double[][] rows, int count) {
        double[][] some = Arrays.copyOf(rows, Math.min(rows.length, 6 * count));
        double[] gaps = new double[some.length];
        Arrays.fill(gaps, Double.POSITIVE_INFINITY);
        List<double[]> centres = new ArrayList<>();
        for (int next = 0; centres.size() < count && gaps[next] > 1e-6; ) {
            double[] centre = some[next];
            centres.add(centre);
            for (int i = 0; i < some.length; i++) {
                gaps[i] = Math.min(gaps[i], squaredDistance(some[i], centre));
            }
            for (int i = 0; i < some.length; i++) {
                next = gaps[i] > gaps[next] ? i : next;
            }
        }
        return centres.toArray(double[][]::new);
    }

    private static double[][] means(double[][] rows, double[][] centres) {
        double[][] sums = new double[centres.length][rows[0].length];
        int[] counts = new int[centres.length];
        double[][] coordinates = Matrix.ofRows(centres).transpose().toArray();
        for (double[] row : rows) {
            int nearest = row.length == 0 ? 0 : nearest(SquaredDistances.of(coordinates, row));
            Vectors.addScaled(sums[nearest], 1, row);
            counts[nearest]++;
        }
        return IntStream.range(0, centres.length)
                .filter(c -> counts[c] > 0)
                .mapToObj(c -> Vectors.scaled(1.0 / counts[c], sums[c]))
                .toArray(double[][]::new);
    }

    private static int nearest(double[] squares) {
        int nearest = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int c = 0; c < squares.length; c++) {
            if (squares[c] < least) {
                least = squares[c];
                nearest = c;
            }
        }
        return nearest;
    }

    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int j = 0; j < a.length; j++) {
            sum += (a[j] - b[j]) * (a[j] - b[j]);
        }
        return sum;
    }
}
