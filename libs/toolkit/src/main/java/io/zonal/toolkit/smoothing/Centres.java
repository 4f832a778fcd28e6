package io.zonal.toolkit.smoothing;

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
        Matrix centres = place(points, count);
        int neighbour = Math.min(2 * points.columns(), centres.rows() - 1);
        double[][] gaps = gaps(centres.toArray());
        double[] radii = new double[gaps.length];
        for (int c = 0; c < radii.length; c++) {
            double square = ascending(gaps[c], neighbour);
            radii[c] = square > 0 ? OVERLAP * Math.sqrt(square) : 1;
        }
        return new Bumps(centres, radii);
    }

    /** Returns the centres of those bumps. */
    public static Matrix place(Matrix points, int count) {
        double[][] rows = points.firstRows(Math.min(points.rows(), Math.max(600, PER_CENTRE * count)))
                .toArray();
        double[][] centres = spreadOut(rows, count);
        int[] nearest = new int[rows.length];
        for (int round = 0; round < ROUNDS; round++) {
            assign(rows, centres, nearest);
            centres = means(rows, nearest, centres.length);
        }
        return Matrix.ofRows(centres);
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
            next = narrow(gaps, some, centre);
        }
        return centres.toArray(double[][]::new);
    }

    /** Lowers each row's gap to its squared distance from a new centre, and returns the row with the widest. */
    private static int narrow(double[] gaps, double[][] rows, double[] centre) {
        int farthest = 0;
        for (int i = 0; i < rows.length; i++) {
            double square = squaredDistance(rows[i], centre);
            gaps[i] = square < gaps[i] ? square : gaps[i];
            farthest = gaps[i] > gaps[farthest] ? i : farthest;
        }
        return farthest;
    }

    /** Replaces a guess of each row's nearest centre by the truth. */
    static void assign(double[][] rows, double[][] centres, int[] nearest) {
        double[][] gaps = gaps(centres);
        for (int i = 0; i < rows.length; i++) {
            nearest[i] = nearest(rows[i], centres, gaps, Math.min(nearest[i], centres.length - 1));
        }
    }

    /** A centre can be nearer than the best so far only if it lies within twice that distance of it. */
    private static int nearest(double[] row, double[][] centres, double[][] gaps, int guess) {
        int best = guess;
        double least = squaredDistance(row, centres[best]);
        double[] fromBest = gaps[best];
        for (int c = 0; c < fromBest.length; c++) {
            if (fromBest[c] < 4 * least) {
                double square = squaredDistance(row, centres[c]);
                if (square < least) {
                    best = c;
                    least = square;
                    fromBest = gaps[c];
                }
            }
        }
        return best;
    }

    /** Leaves out the centres that no row is nearest to. */
    private static double[][] means(double[][] rows, int[] nearest, int centres) {
        double[][] sums = new double[centres][rows[0].length];
        int[] counts = new int[centres];
        for (int i = 0; i < rows.length; i++) {
            Vectors.addScaled(sums[nearest[i]], 1, rows[i]);
            counts[nearest[i]]++;
        }
        return IntStream.range(0, centres)
                .filter(c -> counts[c] > 0)
                .mapToObj(c -> Vectors.scaled(1.0 / counts[c], sums[c]))
                .toArray(double[][]::new);
    }

    /** Returns the squared distance between each two centres. */
    private static double[][] gaps(double[][] centres) {
        double[][] gaps = new double[centres.length][centres.length];
        for (int c = 0; c < centres.length; c++) {
            for (int other = 0; other < c; other++) {
                gaps[c][other] = squaredDistance(centres[c], centres[other]);
                gaps[other][c] = gaps[c][other];
            }
        }
        return gaps;
    }

    /** Returns the value at an early place in ascending order, by keeping only so many. */
    private static double ascending(double[] values, int place) {
        double[] least = new double[place + 1];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        for (double value : values) {
            for (int k = place; k >= 0 && value < least[k]; k--) {
                least[k] = k > 0 && value < least[k - 1] ? least[k - 1] : value;
            }
        }
        return least[place];
    }

    private static double squaredDistance(double[] a, double[] b) {
        double sum = 0;
        for (int j = 0; j < a.length; j++) {
            sum += (a[j] - b[j]) * (a[j] - b[j]);
        }
        return sum;
    }
}
