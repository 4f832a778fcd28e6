package io.zonal.estimators.auto.sparse;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.toolkit.polynomials.Hermite;
import io.zonal.toolkit.scatter.Whitener;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tests each column on its own, by its moments {@code mean T He_l(x_j)} with some functions {@code T} of the rows. A column with the
 * weight {@code w} in an index has {@code w^l} times the moment of that index.
 */
final class Screen {
    /** Beyond this many deviations, a value would decide a moment of high degree alone. */
    private static final double CLIP = 4;

    private final Core core;

    /** For each degree, the standardised polynomial of each column, as the rows of a design. */
    private final List<Design> polynomials;

    /** A column, and the evidence for it as a standard normal score. */
    record Scored(int column, double score) {}

    Screen(ColumnSubsets columns, int highestDegree, Core core) {
        this.core = core;
        this.polynomials = IntStream.rangeClosed(1, highestDegree)
                .mapToObj(degree -> core.regressions()
                        .design(Matrix.ofRows(IntStream.range(0, columns.count())
                                .mapToObj(j -> polynomial(degree, columns.values(j)))
                                .toArray(double[][]::new))))
                .toList();
    }

    private static double[] polynomial(int degree, double[] values) {
        Arrays.setAll(values, i -> Hermite.value(degree, Math.max(-CLIP, Math.min(CLIP, values[i]))));
        ColumnSubsets.standardise(values);
        return values;
    }

    /** Returns the columns, the best first, each by its best degree up to some. The functions have mean 0. */
    List<Scored> ranked(double[][] functions, int highestDegree) {
        Matrix given = Matrix.ofRows(functions);
        double[][] orthonormal = Whitener.of(core.regressions().gram(given.transpose()), core.algebra())
                .times(given)
                .toArray();
        List<Matrix> moments = polynomials.stream()
                .limit(highestDegree)
                .map(design -> Matrix.ofRows(design.times(orthonormal)))
                .toList();
        return IntStream.range(0, polynomials.get(0).rows())
                .mapToObj(j -> new Scored(
                        j,
                        moments.stream()
                                .mapToDouble(moment -> normalScore(moment.column(j)))
                                .max()
                                .orElseThrow()))
                .sorted(Comparator.comparingDouble(scored -> -scored.score))
                .toList();
    }

    /** The cube root of a sum of squares of standard normal terms is nearly normal, as Wilson and Hilferty showed. */
    private static double normalScore(double[] terms) {
        double variance = 2.0 / (9 * Math.max(1, terms.length));
        return (Math.cbrt(Vectors.dot(terms, terms) / Math.max(1, terms.length)) - 1 + variance) / Math.sqrt(variance);
    }

    /** Returns the columns whose score passes the largest that noise would give. */
    static List<Integer> standingOut(List<Scored> ranked) {
        return ranked.stream()
                .filter(scored -> scored.score > Math.sqrt(2 * Math.log(6.0 * ranked.size())))
                .map(Scored::column)
                .toList();
    }

    static List<Integer> best(List<Scored> ranked, int count) {
        return ranked.stream().limit(count).map(Scored::column).toList();
    }
}
