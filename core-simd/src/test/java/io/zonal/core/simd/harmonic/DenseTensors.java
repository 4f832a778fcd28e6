package io.zonal.core.simd.harmonic;

import static java.util.stream.Collectors.joining;

import io.zonal.api.Matrix;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Harmonic tensors with all d^l entries, straight from the definition. It shares no code with the core. */
final class DenseTensors {
    private DenseTensors() {}

    /** {@code H_l(z) = sum_j c_j Sym(z^(l-2j), I^j)}, with the last index running fastest. */
    static double[] harmonic(double[] z, int l) {
        int d = z.length;
        double[] c = coefficients(d, l);
        double[] tensor = new double[power(d, l)];
        for (int entry = 0; entry < tensor.length; entry++) {
            List<Integer> indices = indices(entry, d, l);
            for (int j = 0; j < c.length; j++) {
                double placements = factorial(l) / (factorial(l - 2 * j) * factorial(j) * Math.pow(2, j));
                tensor[entry] += c[j] * sumOverPlacements(indices, j, z) / placements;
            }
        }
        return tensor;
    }

    static Matrix unfolded(double[] z, int a, int b) {
        double[] tensor = harmonic(z, a + b);
        int columns = power(z.length, b);
        return Matrix.of(power(z.length, a), columns, (i, j) -> tensor[i * columns + j]);
    }

    /** {@code Q_l(t) = sum_j c_j t^(l-2j)}. */
    static DoubleUnaryOperator gegenbauer(int d, int l) {
        double[] c = coefficients(d, l);
        return t -> IntStream.range(0, c.length)
                .mapToDouble(j -> c[j] * Math.pow(t, l - 2.0 * j))
                .sum();
    }

    /** The isometry whose rows are the full tensors of the packed coordinates. */
    static Matrix packing(int d, int order) {
        Map<String, List<Integer>> classes = new TreeMap<>();
        for (int entry = 0; entry < power(d, order); entry++) {
            String name = indices(entry, d, order).stream()
                    .sorted(Comparator.reverseOrder())
                    .map(i -> "%03d".formatted(i))
                    .collect(joining());
            classes.computeIfAbsent(name, key -> new ArrayList<>()).add(entry);
        }
        List<List<Integer>> rows = List.copyOf(classes.values());
        return Matrix.of(
                rows.size(),
                power(d, order),
                (i, j) -> rows.get(i).contains(j) ? 1 / Math.sqrt(rows.get(i).size()) : 0);
    }

    static double harmonics(int d, int l) {
        return choose(d + l - 1, l) - choose(d + l - 3, l - 2);
    }

    static int power(int d, int order) {
        return (int) Math.pow(d, order);
    }

    private static double sumOverPlacements(List<Integer> indices, int pairs, double[] z) {
        if (indices.size() < 2 * pairs) {
            return 0;
        }
        if (indices.isEmpty()) {
            return 1;
        }
        List<Integer> rest = indices.subList(1, indices.size());
        double sum = z[indices.get(0)] * sumOverPlacements(rest, pairs, z);
        for (int k = 0; pairs > 0 && k < rest.size(); k++) {
            if (rest.get(k).equals(indices.get(0))) {
                List<Integer> others = new ArrayList<>(rest.subList(0, k));
                others.addAll(rest.subList(k + 1, rest.size()));
                sum += sumOverPlacements(others, pairs - 1, z);
            }
        }
        return sum;
    }

    private static double[] coefficients(int d, int l) {
        double[] c = new double[l / 2 + 1];
        c[0] = Math.sqrt(harmonics(d, l));
        for (int k = 1; k < l; k++) {
            c[0] *= (d + 2.0 * k - 2) / (d + k - 2);
        }
        for (int j = 0; j + 1 < c.length; j++) {
            c[j + 1] = -c[j] * (l - 2 * j) * (l - 2 * j - 1) / (2.0 * (j + 1) * (d + 2 * l - 2 * j - 4));
        }
        return c;
    }

    private static List<Integer> indices(int entry, int d, int order) {
        return IntStream.range(0, order)
                .mapToObj(t -> entry / power(d, order - 1 - t) % d)
                .toList();
    }

    private static double choose(int n, int k) {
        return k < 0 ? 0 : factorial(n) / (factorial(k) * factorial(n - k));
    }

    private static double factorial(int n) {
        return IntStream.rangeClosed(1, n).asDoubleStream().reduce(1, (a, b) -> a * b);
    }
}
