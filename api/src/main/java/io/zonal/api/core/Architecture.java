package io.zonal.api.core;

import io.zonal.api.Matrix;
import java.util.List;

/**
 * What the members of an {@link Ensemble} learn. To the points that it starts with, a member adds, at knot {@code k} of column
 * {@code j} and in index {@code a},
 *
 * <pre>slope[j, a] (line[k] + sum_m bends[k, m] shared[j, m]) + sum_m bends[k, m] own[j, m, a]</pre>
 *
 * and at a level, its scale times a weight. So the sizes of these terms are the prior of gradient descent.
 *
 * @param columns in the order of their slots
 * @param slopes how the slopes follow from their weights
 * @param ownCurves how many indices, from the first on, have curves of their own
 * @param heads the targets, whose outputs follow one another
 */
public record Architecture(List<Column> columns, Preconditioner slopes, int ownCurves, List<Head> heads, Rates rates) {
    /**
     * The slots of one column: its knots, and then its levels and its gap.
     *
     * @param line a value at each knot
     * @param bends a row for each knot, with the value of each term
     * @param levels the scale of each other slot
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Column(double[] line, Matrix bends, double[] levels) {}

    /**
     * The matrix {@code plain I + axes' diag(gains) axes}, which takes the weights of an index to its slopes.
     *
     * @param axes a few rows, with an entry for each column
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Preconditioner(double plain, Matrix axes, double[] gains) {}

    /** How outputs give means. */
    public enum Scale {
        /** They are the means. */
        IDENTITY,
        /** They are their logarithms. */
        LOG,
        /** One is a log odds, and several are logarithms of chances up to a constant. */
        LOGIT
    }

    /**
     * The outputs of one target. The gradient of its loss in each is {@code mean - label}, and on the log scale that times
     * {@code mean^(1 - power)}.
     *
     * @param power that of the mean in the variance: 1, 1.5 or 2
     */
    public record Head(Scale scale, int outputs, double power) {}

    /**
     * The size of a step in each kind of weight, beside the rate of the schedule. At 0 they stay as they are.
     *
     * @param link that of the first layer; later layers take a fixed share of it
     * @param direct that of the link's skip
     * @param decay the share of itself that a weight loses in a step at rate 1
     * @param penalty the loss has half this times the squared slopes and points of levels that a member adds
     */
    public record Rates(
            double slopes,
            double sharedBends,
            double ownBends,
            double levels,
            double link,
            double direct,
            double decay,
            double penalty) {}
}
