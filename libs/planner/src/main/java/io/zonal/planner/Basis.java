package io.zonal.planner;

import io.zonal.toolkit.polynomials.Counting;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The exponents of the product polynomials in some indices, up to a total degree. The first is the constant. */
final class Basis {
    /** With several indices, the degree is lowered until there are at most this many polynomials. */
    private static final int MOST = 1000;

    private final int rank;
    private final int highest;
    private final int[][] exponents;
    private final Map<List<Integer>, Integer> positions = new HashMap<>();

    Basis(int rank, int degreeLimit) {
        this.rank = rank;
        this.highest = IntStream.rangeClosed(1, degreeLimit)
                .filter(degree -> Counting.monomials(rank + 1, degree) <= MOST)
                .max()
                .orElse(1);
        List<List<Integer>> all = List.of(List.of());
        for (int j = 0; j < rank; j++) {
            all = all.stream()
                    .flatMap(head -> IntStream.rangeClosed(
                                    0, highest - head.stream().mapToInt(e -> e).sum())
                            .mapToObj(e ->
                                    Stream.concat(head.stream(), Stream.of(e)).toList()))
                    .toList();
        }
        all.forEach(exponent -> positions.put(exponent, positions.size()));
        this.exponents = all.stream()
                .map(exponent -> exponent.stream().mapToInt(e -> e).toArray())
                .toArray(int[][]::new);
    }

    int rank() {
        return rank;
    }

    int highestDegree() {
        return highest;
    }

    int size() {
        return exponents.length;
    }

    int exponent(int function, int index) {
        return exponents[function][index];
    }

    /** Returns a polynomial's degree in the indices from {@code first} on. */
    int degree(int function, int first) {
        return Arrays.stream(exponents[function], first, rank).sum();
    }

    /** Returns the polynomials that have a degree in the indices from {@code first} on. */
    int[] ofDegree(int degree, int first) {
        return IntStream.range(0, size())
                .filter(f -> degree(f, first) == degree)
                .toArray();
    }

    /** Returns the polynomial with one exponent raised by 1, or -1 if that is past the highest degree. */
    int raised(int function, int index) {
        return positions.getOrDefault(
                IntStream.range(0, rank)
                        .mapToObj(j -> exponents[function][j] + (j == index ? 1 : 0))
                        .toList(),
                -1);
    }
}
