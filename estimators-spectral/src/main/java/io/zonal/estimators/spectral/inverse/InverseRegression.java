package io.zonal.estimators.spectral.inverse;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.plugin.Rows;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The leading eigenvectors of a kernel of the whitened predictors' moments, in at most two passes over them. */
record InverseRegression(String name, InverseMethod method, Optional<Integer> slices, RankTests.Choice test, Core core)
        implements Estimator {
    /** Beyond this many rows, the cuts between slices come from a sample of this size. */
    private static final int SORTED_ROWS = 1 << 21;

    @Override
    public Estimate estimate(Problem problem) {
        Samples samples = problem.samples();
        if (samples.rows() <= samples.dimension() + 1L) {
            throw new BadInputException(name + " needs more rows than the " + samples.dimension()
                    + " predictors, and has " + samples.rows() + "; try 'sparse-linear', or sir:predictors=sparse");
        }
        double[] cuts = cuts(problem);
        Decomposition fit = Decomposition.of(method, samples, cuts, core);
        check(problem, fit.data());
        Estimate estimate = Estimate.ofDirections(fit.directions().firstRows(problem.rank()))
                .withEigenvalues(
                        fit.values().stream().mapToDouble(value -> value).toArray())
                .withRankTests(() -> new RankTests(method, cuts, problem, core).run(fit, test));
        return method.isSliced()
                ? estimate.withSliceSizes(fit.data().slices().stream()
                        .map(slice -> Math.round(slice.rows()))
                        .toList())
                : estimate;
    }

    private double[] cuts(Problem problem) {
        Samples samples = problem.samples();
        int d = samples.dimension();
        if (!method.isSliced()) {
            Rows.requireOrderedLabel(name, problem);
            return new double[0];
        }
        if (problem.classes() > 0 && slices.isPresent()) {
            problem.warn("each class is a slice, so the option 'slices' was not used");
        }
        double[] sorted = core.moments().sortedLabels(samples, 0, SORTED_ROWS);
        if (method != InverseMethod.RESPONSE_CONDITIONAL) {
            return Slices.ofFixedSize(
                            sorted, problem.classes() > 0 ? problem.classes() : slices.orElse(Math.max(8, d + 3)))
                    .cuts();
        }
        int count =
                slices.orElse((int) Math.max(Math.max(2, problem.rank()), Math.min(10, samples.rows() / (20L * d))));
        if (problem.classes() > 0 || Slices.of(sorted, count + 1).count() <= count) {
            throw new BadInputException(
                    name + " needs a target that varies within each of its " + count + " slices; try 'sir'");
        }
        return Slices.of(sorted, count).cuts();
    }

    private void check(Problem problem, Whitened data) {
        int rank = problem.rank();
        int constant = problem.samples().dimension() - data.dimension();
        if (rank > data.dimension()) {
            throw new BadInputException("the predictors span only " + data.dimension() + " dimensions, not " + rank);
        }
        if (constant > 0) {
            problem.warn("the predictors are constant along " + constant
                    + " of their directions, which were left out; whitening names the columns");
        }
        List<WhitenedSlice> parts = data.slices();
        int fewest = method == InverseMethod.RESPONSE_CONDITIONAL ? data.dimension() + 2 : 2;
        long small = parts.stream().filter(slice -> slice.rows() < fewest).count();
        int usable = parts.size() - (method == InverseMethod.RESPONSE_CONDITIONAL ? (int) small : 0);
        if (method.isSliced() && parts.size() < 2) {
            throw new BadInputException("the target has the same value in all, or nearly all, rows");
        }
        if (rank > method.highestRank(usable)) {
            throw new BadInputException("the target gives " + usable + " usable classes or slices, whose "
                    + (method == InverseMethod.SIR ? "means" : "slopes") + " span at most rank "
                    + method.highestRank(usable)
                    + ", so " + name + " cannot reach rank " + rank + "; try 'save' or 'auto'");
        }
        if (small > 0) {
            problem.warn(small + " of the " + parts.size() + " classes or slices have fewer than " + fewest
                    + " rows, too few for " + name + " to learn from");
        }
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double d = problem.samples().dimension();
        double matrices = method.needsCovariances() ? slices.orElse((int) d + 3) : 1;
        return OptionalDouble.of(d * d * (2.0 * problem.samples().rows() + d * (200 + 100 * matrices)));
    }
}
