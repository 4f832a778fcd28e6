package io.zonal.estimators.spectral.inverse;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.plugin.Rows;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/**
 * Sparse SIR by diagonal thresholding: keeps the predictors whose means differ most between slices, and runs SIR on them.
 *
 * @param count how many to keep, or 0 for all that pass a Bonferroni test
 */
record Screened(int count, Estimator inner, Core core) implements Estimator {
    private static final int MOST_ROWS = 100_000;
    private static final int SLICES = 5;
    private static final double LEVEL = 0.5;

    @Override
    public Estimate estimate(Problem problem) {
        int d = problem.samples().dimension();
        List<Integer> kept = screen(problem);
        Matrix selection = Matrix.of(kept.size(), d, (k, j) -> kept.get(k) == j ? 1 : 0);
        Subsample rows = Rows.atMost(MOST_ROWS, "sparse 'sir'", problem);
        Samples narrow = core.samples(
                Rows.of(kept.size(), rows.indices(selection)::get, rows.labels().column(0), core),
                AffineMap.identity(kept.size()));
        Estimate found = inner.estimate(problem.withSamples(narrow));
        // The tests of the rank do not allow for the screening, so they are left out.
        return Estimate.ofDirections(found.directions().times(selection))
                .withEigenvalues(found.eigenvalues())
                .withSliceSizes(found.sliceSizes())
                .withNote("kept " + kept.size() + " of " + d + " predictors");
    }

    private List<Integer> screen(Problem problem) {
        Samples samples = problem.samples();
        int d = samples.dimension();
        if (count > 0 && count < problem.rank()) {
            throw new BadInputException("rank " + problem.rank() + " needs a 'sparsity' of at least that");
        }
        Slices slices = Slices.of(samples, Math.max(SLICES, problem.classes()), core.moments());
        Samples indicators =
                samples.withLabels(slices.count(), (y, radius, result) -> result[slices.indexOf(y[0])] = 1);
        double[] shares = core.moments().meanLabels(indicators);
        Matrix sums = core.moments().cross(indicators);
        // Chi-squared for a predictor of unit variance that does not matter.
        double[] statistics = new double[d];
        Arrays.setAll(
                statistics,
                j -> samples.totalWeight()
                        * (IntStream.range(0, shares.length)
                                        .mapToDouble(h -> Math.pow(sums.get(h, j), 2) / shares[h])
                                        .sum()
                                - Math.pow(Arrays.stream(sums.column(j)).sum(), 2)));
        long significant = Arrays.stream(statistics)
                .filter(value -> value > 0
                        && RegularizedGamma.Q.value(Math.max(1, shares.length - 1) / 2.0, value / 2) < LEVEL / d)
                .count();
        return IntStream.range(0, d)
                .boxed()
                .sorted(Comparator.comparingDouble(j -> -statistics[j]))
                .limit(count > 0 ? count : Math.max(problem.rank(), Math.min(significant, samples.rows() / 4)))
                .sorted()
                .toList();
    }
}
