package io.zonal.core.simd.harmonic;

import io.zonal.toolkit.polynomials.Counting;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Numbers the distinct entries of symmetric tensors. An entry is named by its descending indices {@code i_1 >= ... >=
 * i_k}, and entries are packed in lexicographic order, so order 2 is the lower triangle, row by row.
 */
final class Monomials {
    private final int dimension;
    /** {@code before[k][i]}: how many entries of order k have all indices below i. */
    private final int[][] before;

    private final Map<Integer, double[]> multiplicities = new ConcurrentHashMap<>();
    private final Map<List<Integer>, int[]> joins = new ConcurrentHashMap<>();

    Monomials(int dimension, int highestOrder) {
        this.dimension = dimension;
        this.before = new int[highestOrder + 1][dimension + 1];
        for (int k = 1; k <= highestOrder; k++) {
            for (int i = 1; i <= dimension; i++) {
                before[k][i] = (int) Counting.monomials(i, k);
            }
        }
    }

    int dimension() {
        return dimension;
    }

    int count(int order) {
        return order == 0 ? 1 : before[order][dimension];
    }

    /** Returns how often each entry stands in the full tensor. The array is shared. */
    double[] multiplicities(int order) {
        return multiplicities.computeIfAbsent(order, k -> {
            double[] result = new double[count(k)];
            int[] indices = new int[k];
            for (int entry = 0; entry < result.length; entry++, advance(indices)) {
                double orderings = 1;
                int run = 0;
                for (int t = 0; t < k; t++) {
                    run = t > 0 && indices[t] == indices[t - 1] ? run + 1 : 1;
                    orderings = orderings * (t + 1) / run;
                }
                result[entry] = orderings;
            }
            return result;
        });
    }

    /** Returns, at {@code p * count(right) + q}, the entry with the indices of both p and q. The array is shared. */
    int[] joins(int left, int right) {
        return joins.computeIfAbsent(List.of(left, right), key -> {
            int width = count(right);
            int[] table = new int[Math.multiplyExact(count(left), width)];
            forEachJoin(left, right, (p, q, joined) -> table[p * width + q] = joined);
            return table;
        });
    }

    /** Returns, at {@code p * dimension + i}, the entry with the indices of p and twice i. The array is shared. */
    int[] joinsWithDiagonal(int order) {
        return joins.computeIfAbsent(List.of(order), key -> {
            int[] table = new int[Math.multiplyExact(count(order), dimension)];
            int[] indices = new int[order];
            int[] pair = new int[2];
            for (int p = 0; p < count(order); p++, advance(indices)) {
                for (int i = 0; i < dimension; i++) {
                    Arrays.fill(pair, i);
                    table[p * dimension + i] = join(indices, pair);
                }
            }
            return table;
        });
    }

    interface JoinVisitor {
        void visit(int left, int right, int joined);
    }

    void forEachJoin(int left, int right, JoinVisitor visitor) {
        int[] first = new int[left];
        for (int p = 0; p < count(left); p++, advance(first)) {
            int[] second = new int[right];
            for (int q = 0; q < count(right); q++, advance(second)) {
                visitor.visit(p, q, join(first, second));
            }
        }
    }

    private int join(int[] first, int[] second) {
        int position = 0;
        int p = 0;
        int q = 0;
        for (int order = first.length + second.length; order > 0; order--) {
            boolean fromFirst = q == second.length || (p < first.length && first[p] >= second[q]);
            position += before[order][fromFirst ? first[p++] : second[q++]];
        }
        return position;
    }

    private static void advance(int[] indices) {
        int t = indices.length - 1;
        while (t > 0 && indices[t] == indices[t - 1]) {
            t--;
        }
        if (t >= 0) {
            indices[t]++;
            Arrays.fill(indices, t + 1, indices.length, 0);
        }
    }
}
