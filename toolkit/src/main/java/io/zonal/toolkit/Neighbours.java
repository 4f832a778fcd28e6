package io.zonal.toolkit;

import io.zonal.api.Matrix;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/** Exact nearest neighbours among points with a few coordinates. */
public final class Neighbours {
    /** Row numbers, by ascending first coordinate. */
    private final int[] order;

    private final double[][] points;
    private final double[] firstCoordinates;

    private record Found(int row, double squaredDistance) {}

    /** Indexes the rows of a matrix. */
    public Neighbours(Matrix rows) {
        this.order = IntStream.range(0, rows.rows())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> rows.get(i, 0)))
                .mapToInt(Integer::intValue)
                .toArray();
        this.points = Arrays.stream(order).mapToObj(rows::row).toArray(double[][]::new);
        this.firstCoordinates =
                Arrays.stream(points).mapToDouble(point -> point[0]).toArray();
    }

    /** Returns the numbers of the {@code count} rows nearest to a point, in no particular order. */
    public int[] nearest(double[] query, int count) {
        PriorityQueue<Found> best = new PriorityQueue<>(Comparator.comparingDouble(found -> -found.squaredDistance()));
        int position = Arrays.binarySearch(firstCoordinates, query[0]);
        int above = position >= 0 ? position : -position - 1;
        int below = above - 1;
        // Walk outwards along the first coordinate until that alone is farther than the worst point kept.
        while (below >= 0 || above < points.length) {
            boolean down = above == points.length
                    || (below >= 0 && query[0] - firstCoordinates[below] < firstCoordinates[above] - query[0]);
            int next = down ? below-- : above++;
            double worst = best.size() < count
                    ? Double.POSITIVE_INFINITY
                    : best.element().squaredDistance();
            double gap = firstCoordinates[next] - query[0];
            if (gap * gap >= worst) {
                break;
            }
            double distance = 0;
            for (int j = 0; j < query.length; j++) {
                distance += (points[next][j] - query[j]) * (points[next][j] - query[j]);
            }
            if (distance < worst) {
                best.add(new Found(order[next], distance));
                if (best.size() > count) {
                    best.remove();
                }
            }
        }
        return best.stream().mapToInt(Found::row).toArray();
    }
}
