package io.zonal.toolkit.smoothing;

import io.zonal.api.Matrix;
import io.zonal.api.Subspace;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.api.spi.Problem;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Sharpens directions by regressing functions of the label on bumps in their indices, and taking Gauss-Newton steps on
 * the residuals.
 */
public final class Refinement {
    /** A larger table gets most steps on about this many rows, and only the last few on all. */
    public static final int WORKING_ROWS = 20_000;

    /** A coarse step is cheap at rank 1, where starts are also weakest, so a draft takes more of them there. */
    private static final int FIRST_DRAFT_STEPS = 16;

    /** Enough to tell starts apart. A direction without signal would use any number, and each costs {@code (r d)^2} a row. */
    public static final int DRAFT_STEPS = 6;

    /** Gauss-Newton steps from a close start settle within this many. */
    private static final int POLISHING_STEPS = 10;

    private static final int LAST_STEPS = 2;
    private static final int MOST_CONDITIONED_ROWS = 1_000_000;
    private static final int GRADIENT_ROWS = 500;
    private static final double SMALL_STEP = 0.05;

    private final Samples all;
    private final Subsample rows;
    private final Responses responses;
    private final Smoothers smoothers;
    private final Core core;

    /** Draws the working rows. */
    public Refinement(Problem problem, Responses.Kind kind, Core core) {
        this(
                problem,
                kind,
                Math.max(WORKING_ROWS, 20 * problem.rank() * problem.samples().dimension()),
                core);
    }

    /** Returns one for an estimator that conditions on directions, and whose moments need all rows that fit. It warns if it has not all. */
    public static Refinement forConditioning(String method, Problem problem, Core core) {
        // A row takes its predictors thrice, and up to 96 labels twice.
        long fitting =
                Runtime.getRuntime().maxMemory() / 2 / (12L * problem.samples().dimension() + 1600);
        Refinement all =
                new Refinement(problem, Responses.Kind.LAW, (int) Math.min(MOST_CONDITIONED_ROWS, fitting), core);
        if (all.rows.rows() < problem.samples().rows()) {
            problem.warn("for several directions, " + method + " used a random " + all.rows.rows() + " of "
                    + problem.samples().rows() + " rows");
        }
        return all;
    }

    private Refinement(Problem problem, Responses.Kind kind, int mostRows, Core core) {
        Subsample plain = problem.samples().subsample(mostRows, problem.seed());
        FarRows far = FarRows.among(plain, core);
        this.all = far.areHeavy() ? problem.samples().withWeights(far) : problem.samples();
        this.rows = far.areHeavy() ? plain.withWeights(far).subsample(mostRows, problem.seed()) : plain;
        this.responses = Responses.of(kind, problem, core);
        this.smoothers = new Smoothers(responses.applyTo(rows).cached(), far, problem.seed(), core);
        this.core = core;
    }

    /** Returns the working rows, with their own labels. */
    public Subsample rows() {
        return rows;
    }

    /** Returns the functions of the label. */
    public Responses responses() {
        return responses;
    }

    /** Returns the smoothers of those functions on the working rows. */
    public Smoothers smoothers() {
        return smoothers;
    }

    /** Descends with few bumps, whose pull reaches far. */
    public Smoother.Validated coarse(Subspace start, int steps) {
        return descend(smoothers.atLevel(start, 0), steps);
    }

    /** Descends with as many bumps as predict best, and again if the sharper directions call for more. */
    public Smoother.Validated fine(Subspace start, int steps) {
        Smoother.Validated first = descend(smoothers.best(start), steps);
        Smoother.Validated placedAgain = smoothers.best(first.smoother().span());
        return placedAgain.loss() < first.loss() ? descend(placedAgain, steps) : first;
    }

    /** Takes the few coarse steps that tell a good start from a bad one. */
    public Smoother.Validated draft(Subspace start) {
        return coarse(start, draftSteps(start));
    }

    /** Takes the same steps, and returns only the directions. */
    public Subspace draftDirections(Subspace start) {
        return new Descent(smoothers.samples(), core)
                .from(smoothers.atLevel(start, 0).smoother(), draftSteps(start))
                .span();
    }

    private static int draftSteps(Subspace start) {
        return start.rank() == 1 ? FIRST_DRAFT_STEPS : DRAFT_STEPS;
    }

    /** Takes fine steps from a start that is close already, and that few bumps could only lead astray. */
    public Smoother polish(Subspace start) {
        return fine(start, POLISHING_STEPS).smoother();
    }

    private Smoother.Validated descend(Smoother.Validated start, int steps) {
        Smoother moved = new Descent(smoothers.samples(), core).from(start.smoother(), steps);
        return Smoother.tuned(smoothers.samples(), moved.axes(), moved.basis(), core);
    }

    /** Takes the last steps on all rows, and returns the directions in order. */
    public Subspace finish(Smoother smoother) {
        if (rows.rows() == all.rows()) {
            return ordered(smoother);
        }
        Samples whole = responses.applyTo(all);
        return ordered(new Descent(whole, core)
                .from(Smoother.fit(whole, smoother.axes(), smoother.basis(), smoother.ridge(), core), LAST_STEPS));
    }

    /** Returns the eigenvectors of the mean outer product of a smoother's gradients: the steepest direction first. */
    public Subspace ordered(Smoother smoother) {
        Matrix basis = smoother.span().basis();
        Matrix moves = basis.times(smoother.axes().transpose());
        Matrix steps = moves.times(SMALL_STEP / Vectors.norm(moves.row(0)));
        Matrix indices = smoothers.indices(smoother.axes());
        Matrix products = IntStream.range(0, Math.min(GRADIENT_ROWS, indices.rows()))
                .mapToObj(i -> differences(smoother, indices.row(i), steps))
                .map(slopes -> slopes.times(slopes.transpose()))
                .reduce(Matrix::plus)
                .orElseThrow();
        return Subspace.spanning(core.algebra().eigen(products).vectors().times(basis));
    }

    private static Matrix differences(Smoother smoother, double[] indices, Matrix steps) {
        double[] here = smoother.predict(indices);
        return Matrix.ofRows(Arrays.stream(steps.toArray())
                .map(step -> {
                    Vectors.addScaled(step, 1, indices);
                    double[] there = smoother.predict(step);
                    Vectors.addScaled(there, -1, here);
                    return there;
                })
                .toArray(double[][]::new));
    }
}
