package io.zonal.estimators.gradient;

import io.zonal.api.data.Samples;
import io.zonal.toolkit.polynomials.Hermite;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Products of Hermite polynomials of some indices, which are orthonormal for Gaussian indices. */
final class HermiteFeatures implements Serializable {
    private static final long serialVersionUID = 1;

    /** For each feature, the indices that it involves, and the degree in each. */
    private final int[][] axes;

    private final int[][] powers;
    private final int stride;

    /** Takes each feature as the list of its indices, in which an index stands once for each degree. */
    HermiteFeatures(List<List<Integer>> features) {
        axes = features.stream()
                .map(feature -> feature.stream().distinct().mapToInt(a -> a).toArray())
                .toArray(int[][]::new);
        powers = features.stream()
                .map(feature -> feature.stream()
                        .distinct()
                        .mapToInt(a -> Collections.frequency(feature, a))
                        .toArray())
                .toArray(int[][]::new);
        stride = 1 + features.stream().mapToInt(List::size).max().orElse(0);
    }

    /** Lists all features of one degree, each in ascending order. */
    static Stream<List<Integer>> ofDegree(int indices, int degree) {
        return degree == 0
                ? Stream.of(List.of())
                : ofDegree(indices, degree - 1)
                        .flatMap(lower -> IntStream.range(lower.isEmpty() ? 0 : lower.get(lower.size() - 1), indices)
                                .mapToObj(a -> Stream.concat(lower.stream(), Stream.of(a))
                                        .toList()));
    }

    int size() {
        return axes.length;
    }

    /** Takes samples whose labels are the target and then the indices, to those with the features and then the target. */
    Samples tabulate(Samples indexed) {
        return withTable(indexed).withLabels(size() + 1, (table, radius, result) -> {
            for (int f = 0; f < axes.length; f++) {
                result[f] = product(table, f, -1);
            }
            result[axes.length] = table[0];
        });
    }

    /** Returns a polynomial at one row of {@link #withTable}, and adds its gradient to {@code slopes}. */
    double evaluate(double[] coefficients, double[] table, double[] slopes) {
        double value = 0;
        for (int f = 0; f < axes.length; f++) {
            value += coefficients[f] * product(table, f, -1);
            for (int k = 0; k < axes[f].length; k++) {
                slopes[axes[f][k]] += coefficients[f] * product(table, f, k);
            }
        }
        return value;
    }

    /** One factor may be differentiated: {@code He_n' = sqrt(n) He_{n-1}}. */
    private double product(double[] table, int feature, int differentiated) {
        double product = 1;
        for (int k = 0; k < axes[feature].length; k++) {
            int at = 1 + axes[feature][k] * stride + powers[feature][k];
            product *= k == differentiated ? Math.sqrt(powers[feature][k]) * table[at - 1] : table[at];
        }
        return product;
    }

    /** Keeps the target, and replaces each index after it by its Hermite polynomials. */
    Samples withTable(Samples indexed) {
        return indexed.withLabels(1 + (indexed.labelCount() - 1) * stride, (labels, radius, table) -> {
            table[0] = labels[0];
            for (int a = 1; a < labels.length; a++) {
                Hermite.values(labels[a], table, 1 + (a - 1) * stride, stride);
            }
        });
    }
}
