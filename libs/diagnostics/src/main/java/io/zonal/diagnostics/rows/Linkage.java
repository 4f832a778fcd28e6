package io.zonal.diagnostics.rows;

import io.zonal.diagnostics.Distances;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Joins rows into sets, the nearest pairs first. */
final class Linkage {

    /** So many earlier neighbours tie a row to its set, and bound the memory. */
    private static final int MOST_PAIRS = 8;

    private final int[] parents;
    private final int[] sizes;

    private record Pair(int first, int second, double square) {}

    private Linkage(int rows) {
        this.parents = IntStream.range(0, rows).toArray();
        this.sizes = new int[rows];
        Arrays.fill(sizes, 1);
    }

    /** Returns each row's set, numbered from 0. It joins rows within a radius, unless a set would grow too large. */
    static int[] of(double[][] rows, double radius, int largest) {
        Linkage sets = new Linkage(rows.length);
        List<Pair> pairs = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            int enough = pairs.size() + MOST_PAIRS;
            for (int j = i - 1; j >= 0 && pairs.size() < enough; j--) {
                double square = Distances.squareWithin(rows[i], rows[j], radius * radius);
                if (square <= radius * radius) {
                    pairs.add(new Pair(i, j, square));
                }
                if (square == 0) {
                    // An exact copy has all the other pairs already.
                    break;
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(Pair::square));
        pairs.forEach(pair -> sets.join(sets.root(pair.first()), sets.root(pair.second()), largest));
        Map<Integer, Integer> numbers = new HashMap<>();
        return IntStream.range(0, rows.length)
                .map(i -> numbers.computeIfAbsent(sets.root(i), any -> numbers.size()))
                .toArray();
    }

    private int root(int row) {
        int root = row;
        while (parents[root] != root) {
            root = parents[root];
        }
        return root;
    }

    private void join(int first, int second, int largest) {
        if (first != second && sizes[first] + sizes[second] <= largest) {
            int larger = sizes[first] < sizes[second] ? second : first;
            sizes[larger] = sizes[first] + sizes[second];
            parents[first + second - larger] = larger;
        }
    }
}
