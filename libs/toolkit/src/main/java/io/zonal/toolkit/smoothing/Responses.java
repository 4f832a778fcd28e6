package io.zonal.toolkit.smoothing;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.core.Core;
import io.zonal.api.core.LinearAlgebra;
import io.zonal.api.core.Spread;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.Samples;
import io.zonal.api.spi.Problem;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.scatter.Whitener;

/**
 * Uncorrelated functions of the label, with mean 0 and variance 1, that a smoother predicts. They are linear between
 * some knots and flat beyond them.
 */
public final class Responses implements LabelFunction {
    private static final long serialVersionUID = 1;

    /** What they show. */
    public enum Kind {
        /** The label itself, which shows the directions that move its mean. */
        LABEL,
        /** Several functions, which show the directions that move its law in any way. */
        LAW
    }

    private static final int KNOTS = 7;
    private static final int SAMPLE = 1 << 16;

    /** The share of labels beyond each outer knot. */
    private static final double TAIL = 0.005;

    private final double[] knots;

    /** One row per function, with its value at each knot. */
    private final Matrix values;

    private Responses(double[] knots, Matrix values) {
        this.knots = knots;
        this.values = values;
    }

    /** Returns those of a kind. More than two classes have no mean, so they always get their indicators. */
    public static Responses of(Kind kind, Problem problem, Core core) {
        return kind == Kind.LAW || problem.classes() > 2 ? ofLaw(problem, core) : ofMean(problem, core);
    }

    /** Returns the label, standardised. */
    private static Responses ofMean(Problem problem, Core core) {
        double[] sorted = core.moments().sortedLabels(problem.samples(), 0, SAMPLE);
        return standardised(new double[] {sorted[0], sorted[sorted.length - 1]}, problem.samples(), core);
    }

    /** Returns functions with a knot at each class or distinct label, or else at some quantiles. */
    public static Responses ofLaw(Problem problem, Core core) {
        return ofLaw(problem, KNOTS, core);
    }

    /** Does the same with at most so many knots, unless there are more classes. */
    public static Responses ofLaw(Problem problem, int mostKnots, Core core) {
        double[] sorted = core.moments().sortedLabels(problem.samples(), 0, SAMPLE);
        Slices slices = Slices.of(sorted, Math.max(mostKnots, problem.classes()));
        double[] knots = new double[slices.count()];
        for (int slice = 0, from = 0; slice < knots.length; slice++) {
            int to = from;
            while (to < sorted.length && slices.indexOf(sorted[to]) == slice) {
                to++;
            }
            int tail = Math.min((int) (TAIL * sorted.length), (to - from) / 2);
            knots[slice] =
                    sorted[slice == 0 ? from + tail : slice == knots.length - 1 ? to - 1 - tail : (from + to) / 2];
            from = to;
        }
        return standardised(knots, problem.samples(), core);
    }

    private static Responses standardised(double[] knots, Samples samples, Core core) {
        int count = knots.length;
        if (!(knots[0] < knots[count - 1])) {
            throw new BadInputException("the target has the same value in all, or nearly all, rows");
        }
        // The hats sum to 1, so the first is left out.
        Matrix hats = Matrix.of(count - 1, count, (k, knot) -> knot == k + 1 ? 1 : 0);
        Spread spread = core.moments().ofLabels(new Responses(knots, hats).applyTo(samples));
        double[] means = spread.mean();
        Matrix centred = Matrix.of(count - 1, count, (k, knot) -> hats.get(k, knot) - means[k]);
        return new Responses(
                knots, Whitener.of(spread.covariance(), core.algebra()).times(centred));
    }

    /** Returns the number of functions. */
    public int size() {
        return values.rows();
    }

    /** Returns the matrix that takes 1, followed by these functions, to the label's share in each knot. */
    public Matrix toShares(LinearAlgebra algebra) {
        Matrix atKnots = Matrix.of(1, knots.length, (i, j) -> 1).above(values);
        return algebra.solve(atKnots, Matrix.identity(atKnots.rows())).transpose();
    }

    /** Returns the samples with these functions as their labels. */
    public Samples applyTo(Samples samples) {
        return samples.withLabels(size(), this);
    }

    @Override
    public void apply(double[] labels, double radius, double[] result) {
        evaluate(labels[0], result);
    }

    /** Writes their values at a label to the start of an array. */
    public void evaluate(double label, double[] result) {
        int above = 1;
        while (above < knots.length - 1 && label > knots[above]) {
            above++;
        }
        double share = Math.max(0, Math.min(1, (label - knots[above - 1]) / (knots[above] - knots[above - 1])));
        for (int k = 0; k < size(); k++) {
            result[k] = (1 - share) * values.get(k, above - 1) + share * values.get(k, above);
        }
    }
}
