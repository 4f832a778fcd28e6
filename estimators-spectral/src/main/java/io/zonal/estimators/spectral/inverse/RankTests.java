package io.zonal.estimators.spectral.inverse;

import io.zonal.api.Seeds;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.RankTest;
import io.zonal.toolkit.dependence.RowShuffle;
import io.zonal.toolkit.plugin.Parallel;
import io.zonal.toolkit.plugin.Rows;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** Tests that 0, 1, 2, ... directions are enough, by the limiting chi-squared law or by permutation. */
final class RankTests {
    private static final int LEAST_TESTED = 4;
    private static final int PERMUTATIONS = 199;

    /** A test ends once so many permutations have beaten the data, as its p-value is then known to be large. */
    private static final int ENOUGH_ABOVE = 20;

    /** The cells of the rows that are permuted: under a second for each test. */
    private static final int MOST_CELLS = 200_000;

    /** The cost of one permutation's dense algebra above which the default does not permute. */
    private static final double MOST_ALGEBRA = 1e7;

    private final InverseMethod method;
    private final double[] cuts;
    private final Problem problem;
    private final Core core;

    enum Choice {
        AUTO,
        ASYMPTOTIC,
        PERMUTATION,
        NONE
    }

    RankTests(InverseMethod method, double[] cuts, Problem problem, Core core) {
        this.method = method;
        this.cuts = cuts;
        this.problem = problem;
        this.core = core;
    }

    List<RankTest> run(Decomposition fit, Choice choice) {
        int d = fit.data().dimension();
        int slices = fit.data().slices().size();
        int ranks = Math.min(Math.max(LEAST_TESTED, problem.rank() + 1), Math.min(d, method.highestRank(slices)));
        if (choice == Choice.NONE) {
            return List.of();
        }
        boolean arePlain = !problem.facts().hasWeights() && !problem.facts().hasDependentRows();
        if (choice == Choice.ASYMPTOTIC && !arePlain) {
            problem.warn(
                    "the asymptotic tests of the rank take the rows to be independent and unweighted; test=permutation does not");
        }
        if (choice == Choice.ASYMPTOTIC || (choice == Choice.AUTO && arePlain && limitHolds(fit))) {
            return IntStream.range(0, ranks)
                    .mapToObj(rank -> asymptotic(fit, rank))
                    .toList();
        }
        if (choice == Choice.AUTO && Math.pow(d, 3) * (10 + (method.needsCovariances() ? slices : 0)) > MOST_ALGEBRA) {
            problem.warn(
                    "the rank was not tested, as the asymptotic test is unreliable here and permutations are slow; test=permutation runs them");
            return List.of();
        }
        Subsample rows = problem.samples().subsample(Math.max(MOST_CELLS / d, 3 * d * slices), problem.seed());
        if (rows.rows() < problem.samples().rows()) {
            problem.warn("to save time, the permutation tests used " + rows.rows() + " of "
                    + problem.samples().rows() + " rows");
        }
        RowShuffle shuffle = RowShuffle.of(rows);
        if (4L * shuffle.rows().length < 3 * rows.rows()) {
            problem.warn("the groups differ much in size, so the p-values of the rank come from "
                    + shuffle.rows().length + " rows");
        }
        Decomposition observed =
                rows.rows() < problem.samples().rows() ? Decomposition.of(method, rows, cuts, core) : fit;
        Permuted permuted = new Permuted(
                Arrays.stream(rows.indices(observed.directions()).transpose().toArray())
                        .map(shuffle::select)
                        .toArray(double[][]::new),
                shuffle.select(rows.labels().column(0)),
                rows.tags().select(shuffle.rows()),
                shuffle);
        return Parallel.map(
                core, Math.min(ranks, permuted.indices.length), rank -> byPermutation(observed, rank, permuted));
    }

    /** That of SIR needs slices of some size. The others need Gaussian predictors, and many rows. */
    private boolean limitHolds(Decomposition fit) {
        Whitened data = fit.data();
        double perSlice = data.rows() / data.slices().size();
        OptionalLong freedom = freedom(fit, 0);
        if (method == InverseMethod.SIR) {
            return perSlice >= 15;
        }
        return freedom.isPresent()
                && perSlice >= 250 + 2 * Math.sqrt((double) freedom.getAsLong())
                && data.moments().excessKurtosis() < 4.5 * Math.sqrt(24 / data.rows());
    }

    private OptionalLong freedom(Decomposition fit, int rank) {
        return method.freedom(
                fit.data().dimension() - rank, rank, fit.data().slices().size());
    }

    private RankTest asymptotic(Decomposition fit, int rank) {
        OptionalLong freedom = freedom(fit, rank);
        double statistic = fit.statistic(rank);
        return new RankTest(
                rank,
                statistic,
                freedom,
                RegularizedGamma.Q.value(freedom.orElseThrow() / 2.0, Math.max(0, statistic) / 2),
                0);
    }

    /** Keeps each label with its first indices, and shuffles the other indices among the rows. */
    private RankTest byPermutation(Decomposition observed, int rank, Permuted rows) {
        RandomGenerator random = Seeds.generator(Seeds.derive(problem.seed(), rank), "permutations");
        // Some rows of uneven groups take no part.
        double statistic = problem.facts().hasDependentRows()
                ? statistic(rows, rank, IntStream.range(0, rows.labels.length).toArray())
                : observed.statistic(rank);
        int above = 0;
        int tried = 0;
        while (tried < PERMUTATIONS && above < ENOUGH_ABOVE) {
            above += statistic(rows, rank, rows.shuffle.orderOfPredictors(random)) >= statistic * (1 - 1e-6) ? 1 : 0;
            tried++;
        }
        double pValue = above == ENOUGH_ABOVE ? above / (double) tried : (above + 1.0) / (tried + 1);
        return new RankTest(rank, observed.statistic(rank), freedom(observed, rank), pValue, tried);
    }

    private double statistic(Permuted rows, int rank, int[] order) {
        int d = rows.indices.length;
        Blocks<RawBlock> shuffled =
                Rows.of(d, (r, j) -> rows.indices[j][j < rank ? r : order[r]], rows.labels, rows.tags, core);
        return Decomposition.of(method, core.samples(shuffled, AffineMap.identity(d)), cuts, core)
                .statistic(rank);
    }

    /** The rows that take part in the permutations. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Permuted(double[][] indices, double[] labels, RowTags tags, RowShuffle shuffle) {}
}
