package io.zonal.toolkit.smoothing;

import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Regressions;
import io.zonal.api.data.Samples;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Gauss-Newton steps in the axes of a smoother, whose coefficients are fitted anew at each point. */
record Descent(Samples samples, Core core) {
    /** Added to the curvature, as a share of its mean diagonal entry. */
    private static final double DAMPING = 1e-3;

    /** A step that gains less than this is the last, in units of what noise would gain: one per unknown and row. */
    private static final double SETTLED = 0.02;

    /** Along a parabola, twice a step is better only if the step gained two thirds of what its first slope promised. */
    private static final double STILL_STEEP = 0.6;

    private record Scored(Smoother smoother, double loss) {}

    /** A change of the axes, and how fast the loss falls at its start. */
    private record Step(Matrix change, double slope) {}

    Smoother from(Smoother start, int mostSteps) {
        Scored best = new Scored(start, start.loss(core));
        double enough = SETTLED * start.axes().rows() * start.axes().columns() / samples.totalWeight();
        for (int taken = 0; taken < mostSteps; taken++) {
            Scored next = alongLine(best, step(best.smoother()));
            boolean settled = best.loss() - next.loss() < enough;
            best = next;
            if (settled) {
                break;
            }
        }
        return best.smoother();
    }

    private Step step(Smoother smoother) {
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
        double share = Math.min(1, 0.5 / turn);
        return new Step(full.times(share), 2 * share * Vectors.dot(step, linear.descent()));
    }

    /** Doubles a step while that helps, or else shortens it until it does. */
    private Scored alongLine(Scored from, Step step) {
        Smoother smoother = from.smoother();
        DoubleFunction<Scored> at = length -> {
            Smoother moved = Smoother.fit(
                    samples,
                    smoother.axes().plus(step.change().times(length)),
                    smoother.basis(),
                    smoother.ridge(),
                    core);
            return new Scored(moved, moved.loss(core));
        };
        Scored best = from;
        for (int length = 1; length <= 8; length *= 2) {
            Scored longer = at.apply(length);
            if (!(longer.loss() < best.loss())) {
                break;
            }
            best = longer;
            if (from.loss() - best.loss() < STILL_STEEP * length * step.slope()) {
                break;
            }
        }
        for (int fraction = 3; fraction <= 9 && best.loss() == from.loss(); fraction *= 3) {
            Scored shorter = at.apply(1.0 / fraction);
            best = shorter.loss() < best.loss() ? shorter : best;
        }
        return best;
    }
}
