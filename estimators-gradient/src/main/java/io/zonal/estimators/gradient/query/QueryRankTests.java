package io.zonal.estimators.gradient.query;

import io.zonal.api.Matrix;
import io.zonal.api.Seeds;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Eigenpairs;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.spi.Oracle;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.RankTest;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * Tests whether a function has at most {@code r} directions, by the rank of its smoothed gradients at a few points, as De, Mossel and
 * Neeman do. The gradients are taken within a random subspace, which keeps their rank, so the queries do not grow with the dimension.
 * One set of differences gives the next singular vectors, and another tells whether the gradients have a part along those.
 */
final class QueryRankTests {
    private static final int POINTS = 12;
    private static final int WIDEST = 8;

    /** The differences in each set at each point. */
    private static final int FEWEST = 2 * WIDEST;

    private static final int MOST = 128;

    /** A part below this share of the largest is an error of the differences. */
    private static final double TOLERANCE = 1e-3;

    private QueryRankTests() {}

    /** Returns the queries that the tests take out of a budget: up to a quarter, or none if that is too few. */
    static long queries(long budget) {
        long each = Math.min(MOST, budget / 4 / (4 * POINTS));
        return each < FEWEST ? 0 : 4 * POINTS * each;
    }

    /** Returns a test for each rank from 0 up to some. */
    static List<RankTest> upTo(int highestRank, Problem problem, double step, LinearAlgebra algebra) {
        Oracle oracle = problem.oracle().orElseThrow();
        int each = (int) (queries(oracle.budget()) / (4 * POINTS));
        int d = problem.samples().dimension();
        int width = Math.min(d, WIDEST);
        double[][] points = problem.samples()
                .subsample(POINTS, Seeds.derive(problem.seed(), "tests"))
                .inputs()
                .toArray();
        if (each == 0) {
            return List.of();
        }
        RandomGenerator random = Seeds.generator(problem.seed(), "tests");
        Matrix frame = Subspace.random(width, d, random).basis().times(Math.sqrt(d / (double) width));
        Function<double[], Differences> measured = x -> {
            Matrix mixes = Matrix.of(each, width, (k, j) -> random.nextGaussian());
            return new Differences(
                    mixes, Differences.at(x, mixes.times(frame), step, oracle).slopes());
        };
        Matrix first = gradients(Arrays.stream(points).map(measured).toList(), width, algebra);
        List<Differences> fresh = Arrays.stream(points).map(measured).toList();
        Matrix second = gradients(fresh, width, algebra);
        Eigenpairs pairs = algebra.eigen(first.transpose().times(first));
        return IntStream.rangeClosed(0, Math.min(highestRank, Math.min(width, points.length) - 1))
                .mapToObj(rank -> {
                    double[] right = pairs.vectors().row(rank);
                    double[] along = first.times(right);
                    double[] left = Vectors.scaled(1 / Math.max(Double.MIN_NORMAL, Vectors.norm(along)), along);
                    double variance = TOLERANCE * TOLERANCE * pairs.values()[0]
                            + IntStream.range(0, left.length)
                                    .mapToDouble(i ->
                                            left[i] * left[i] * variance(fresh.get(i), second.row(i), right, algebra))
                                    .sum();
                    double statistic = variance > 0 ? Vectors.dot(left, second.times(right)) / Math.sqrt(variance) : 0;
                    return new RankTest(
                            rank, statistic, OptionalLong.empty(), Erfc.value(statistic / Math.sqrt(2)) / 2, 0);
                })
                .toList();
    }

    private static Matrix gradients(List<Differences> sets, int width, LinearAlgebra algebra) {
        return Matrix.ofRows(sets.stream()
                .map(set -> set.fit(Matrix.identity(width), algebra))
                .toArray(double[][]::new));
    }

    /** Returns the variance of a fitted gradient along a unit vector. */
    private static double variance(Differences set, double[] gradient, double[] along, LinearAlgebra algebra) {
        double[] residuals = set.residuals(gradient);
        return Vectors.dot(residuals, residuals)
                / (residuals.length - gradient.length)
                * Vectors.dot(along, algebra.solve(set.directions().transpose().times(set.directions()), along));
    }
}
