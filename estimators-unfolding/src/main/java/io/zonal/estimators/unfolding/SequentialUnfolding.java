package io.zonal.estimators.unfolding;

import io.zonal.api.BadInputException;
import io.zonal.api.Setting;
import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Shape;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.smoothing.ConditionalLabels;
import io.zonal.toolkit.smoothing.Finding;
import io.zonal.toolkit.smoothing.Refinement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Unfolds at one degree, conditions on the directions that it shows, and goes on at the next, after Latourelle-Vigeant and Misiakiewicz.
 * To condition is to project the rows off the known directions, and to take their indices into the label. Nothing is refined.
 *
 * @param counts the directions of each step. Without them, a step takes those whose eigenvalues stand apart, and the last takes the rest
 */
record SequentialUnfolding(List<Integer> degrees, List<Integer> counts, Core core) implements Estimator {
    SequentialUnfolding {
        if (!counts.isEmpty() && counts.size() != degrees.size()) {
            throw new BadInputException("'directions' needs a number for each of the " + degrees.size() + " 'degrees'");
        }
    }

    @Override
    public Estimate estimate(Problem problem) {
        int fewest = counts.isEmpty()
                ? degrees.size()
                : counts.stream().mapToInt(count -> count).sum();
        if (problem.rank() < fewest || (!counts.isEmpty() && problem.rank() > fewest)) {
            throw new BadInputException("these steps find " + (counts.isEmpty() ? "at least " : "") + fewest
                            + " directions, not " + problem.rank())
                    .mendedBy(Setting.RANK);
        }
        Refinement rows = Refinement.forConditioning("'unfolding'", problem, core);
        Subspace known = Subspace.none(problem.samples().dimension());
        List<String> steps = new ArrayList<>();
        for (int step = 0; step < degrees.size(); step++) {
            int degree = degrees.get(step);
            Samples rest = step == 0
                    ? rows.smoothers().samples()
                    : ConditionalLabels.given(rows.smoothers().best(known).smoother(), rows, core);
            int later = degrees.size() - 1 - step;
            int most = problem.rank() - known.rank() - later;
            int count = !counts.isEmpty()
                    ? counts.get(step)
                    : later == 0
                            ? most
                            : Math.min(
                                    most,
                                    Finding.of(known, rest, degree, true, problem.seed(), core)
                                                    .promised()
                                            - known.rank());
            known = Finding.extended(known, rest, degree, count, problem.seed(), core);
            steps.add(count + " at degree " + degree);
        }
        return Estimate.of(known).withNote("the steps added directions: " + String.join(", then ", steps));
    }

    @Override
    public OptionalDouble work(Problem problem) {
        Shape shape = Shape.of(problem.samples()).withLabels(ConditionalLabels.USUAL_FUNCTIONS);
        return OptionalDouble.of(degrees.stream()
                .mapToDouble(degree -> Finding.work(shape, degree, core).orElse(Double.POSITIVE_INFINITY))
                .sum());
    }
}
