package io.zonal.estimators.gradient;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Regressions;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Estimate;
import io.zonal.api.spi.Estimator;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.Responses;
import io.zonal.toolkit.Smoother;
import io.zonal.toolkit.Smoothers;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * Sharpens directions by regressing functions of the label on bumps in their indices, and taking Gauss-Newton steps on
 * the residuals. It starts with few bumps, whose pull reaches far, and doubles them while that predicts better.
 */
record Refine(Responses.Kind response, int steps, Core core) implements Estimator {
    /** A larger table gets most steps on this many rows, and only the last few on all. */
    private static final int WORKING_ROWS = 20_000;

    private static final int LAST_STEPS = 2;

    /** Added to the curvature, as a share of its mean diagonal entry. */
    private static final double DAMPING = 1e-3;

    /** A step that gains less than this is the last, in units of what noise would gain: one per unknown and row. */
    private static final double SETTLED = 0.02;

    private record Scored(Smoother smoother, double loss) {}

    @Override
    public Estimate estimate(Problem problem) {
        Subspace subspace =
                problem.start().orElseThrow(() -> new BadInputException("'refine' needs a start, as in sir+refine"));
        Samples all = Responses.of(response, problem, core).applyTo(problem.samples());
        int workingRows = Math.max(WORKING_ROWS, 20 * subspace.rank() * subspace.dimension());
        boolean large = all.rows() > workingRows;
        Smoothers smoothers =
                new Smoothers(large ? all.subsample(workingRows, problem.seed()) : all.cached(), problem.seed(), core);
        Smoother smoother =
                descend(smoothers.samples(), smoothers.atLevel(subspace, 0).smoother(), steps);
        for (int level = 1; level < Smoothers.LEVELS; level++) {
            Smoother.Validated finer = smoothers.atLevel(Subspace.spanning(smoother.axes()), level);
            if (finer.loss()
                    >= Smoother.tuned(smoothers.samples(), smoother.axes(), smoother.basis(), core)
                            .loss()) {
                break;
            }
            smoother = descend(smoothers.samples(), finer.smoother(), steps);
        }
        if (large) {
            smoother = descend(
                    all, Smoother.fit(all, smoother.axes(), smoother.basis(), smoother.ridge(), core), LAST_STEPS);
        }
        return Estimate.of(Subspace.spanning(smoother.axes()))
                .withNote("refined with " + smoother.basis().centres().rows() + " bumps");
    }

    private Smoother descend(Samples samples, Smoother start, int mostSteps) {
        Scored best = new Scored(start, start.loss(core));
        double enough = SETTLED * start.axes().rows() * start.axes().columns() / samples.totalWeight();
        for (int taken = 0; taken < mostSteps; taken++) {
            Scored next = alongLine(samples, best, step(samples, best.smoother()));
            boolean settled = best.loss() - next.loss() < enough;
            best = next;
            if (settled) {
                break;
            }
        }
        return best.smoother();
    }

    private Matrix step(Samples samples, Smoother smoother) {
        Matrix axes = smoother.axes();
        Regressions.Linearisation linear =
                core.regressions().linearise(samples, axes, smoother.basis(), smoother.weightedResiduals(core));
        Matrix curvature = linear.curvature();
        double[] step = core.algebra()
                .solve(curvature.plusDiagonal(DAMPING * curvature.trace() / curvature.rows()), linear.descent());
        Matrix full = Matrix.of(axes.rows(), axes.columns(), (a, j) -> step[a * axes.columns() + j]);
        // No axis turns by more than about 30 degrees at a time.
        double turn = IntStream.range(0, axes.rows())
                .mapToDouble(a -> Vectors.norm(full.row(a)) / Vectors.norm(axes.row(a)))
                .max()
                .orElseThrow();
        return full.times(Math.min(1, 0.5 / turn));
    }

    /** Doubles a step while that helps, or else shortens it until it does. */
    private Scored alongLine(Samples samples, Scored from, Matrix step) {
        Smoother smoother = from.smoother();
        DoubleFunction<Scored> at = length -> {
            Smoother moved = Smoother.fit(
                    samples, smoother.axes().plus(step.times(length)), smoother.basis(), smoother.ridge(), core);
            return new Scored(moved, moved.loss(core));
        };
        Scored best = from;
        for (int length = 1; length <= 8; length *= 2) {
            Scored longer = at.apply(length);
            if (!(longer.loss() < best.loss())) {
                break;
            }
            best = longer;
        }
        for (int fraction = 3; fraction <= 9 && best.loss() == from.loss(); fraction *= 3) {
            Scored shorter = at.apply(1.0 / fraction);
            best = shorter.loss() < best.loss() ? shorter : best;
        }
        return best;
    }

    @Override
    public OptionalDouble work(Problem problem) {
        double unknowns = (double) problem.rank() * problem.samples().dimension();
        double passes = 2.0 * steps * Math.min(problem.samples().rows(), WORKING_ROWS)
                + 3.0 * problem.samples().rows();
        return OptionalDouble.of(
                passes * (unknowns * unknowns / 2 + 2e4 * problem.rank()) + 10 * steps * Math.pow(unknowns, 3));
    }
}
