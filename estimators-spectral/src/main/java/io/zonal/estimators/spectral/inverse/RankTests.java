package io.zonal.estimators.spectral.inverse;

import io.zonal.api.Seeds;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import io.zonal.api.spi.RankTest;
import io.zonal.toolkit.Parallel;
import io.zonal.toolkit.Rows;
import io.zonal.toolkit.Shuffle;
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

    private final Method method;
    private final double[] cuts;
    private final Problem problem;
    private final Core core;

    enum Choice {
        AUTO,
        ASYMPTOTIC,
        PERMUTATION,
        NONE
    }

    RankTests(Method method, double[] cuts, Problem problem, Core core) {
        this.method = method;
        this.cuts = cuts;
        this.problem = problem;
        this.core = core;
    }

    List<RankTest> run(Decomposition fit, Choice choice) {
        int d = fit.data().dimension();
        int slices = fit.data().slabs().size();
        int ranks = Math.min(Math.max(LEAST_TESTED, problem.rank() + 1), Math.min(d, method.highestRank(slices)));
        if (choice == Choice.NONE) {
            return List.of();
        }
        if (choice == Choice.ASYMPTOTIC || (choice == Choice.AUTO && limitHolds(fit))) {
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
        Decomposition observed =
                rows.rows() < problem.samples().rows() ? Decomposition.of(method, rows, cuts, core) : fit;
        double[][] indices = rows.indices(observed.directions()).transpose().toArray();
        double[] labels = rows.labels().column(0);
        return Parallel.map(core, Math.min(ranks, indices.length), rank -> permuted(observed, rank, indices, labels));
    }

    /** That of SIR needs slices of some size. The others need Gaussian predictors, and many rows. */
    private boolean limitHolds(Decomposition fit) {
        Whitened data = fit.data();
        double perSlice = data.rows() / data.slabs().size();
        OptionalLong freedom = freedom(fit, 0);
        if (method == Method.SIR) {
            return perSlice >= 15;
        }
        return freedom.isPresent()
                && perSlice >= 250 + 2 * Math.sqrt((double) freedom.getAsLong())
                && data.moments().excessKurtosis() < 4.5 * Math.sqrt(24 / data.rows());
    }

    private OptionalLong freedom(Decomposition fit, int rank) {
        return method.freedom(
                fit.data().dimension() - rank, rank, fit.data().slabs().size());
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
    private RankTest permuted(Decomposition observed, int rank, double[][] indices, double[] labels) {
        RandomGenerator random = Seeds.generator(Seeds.derive(problem.seed(), rank), "permutations");
        double statistic = observed.statistic(rank);
        int above = 0;
        int tried = 0;
        while (tried < PERMUTATIONS && above < ENOUGH_ABOVE) {
            Samples shuffled = shuffled(indices, labels, rank, Shuffle.order(labels.length, random));
            above += Decomposition.of(method, shuffled, cuts, core).statistic(rank) >= statistic * (1 - 1e-6) ? 1 : 0;
            tried++;
        }
        double pValue = above == ENOUGH_ABOVE ? above / (double) tried : (above + 1.0) / (tried + 1);
        return new RankTest(rank, statistic, freedom(observed, rank), pValue, tried);
    }

    private Samples shuffled(double[][] indices, double[] labels, int kept, int[] order) {
        Blocks<RawBlock> rows = Rows.of(indices.length, (r, j) -> indices[j][j < kept ? r : order[r]], labels, core);
        return core.samples(rows, AffineMap.identity(indices.length));
    }
}
