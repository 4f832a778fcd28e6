package io.zonal.api.core;

import io.zonal.api.Matrix;
import java.util.List;

/**
 * What the members of an {@link Ensemble} learn. To the points that it starts with, a member adds, at knot {@code k} of column
 * {@code j} and in index {@code a},
 *
 * <pre>slope[j, a] line[k] + sum_m bends[k, m] weight[j, m, a]</pre>
 *
 * and at a level, its scale times a weight. So the sizes of these terms are the prior of gradient descent.
 *
 * @param columns in the order of their slots
 * @param slopes how the slopes follow from their weights
 * @param heads the targets, whose outputs follow one another
 * @param rising the number of indices, from the first, in which the link cannot fall. No weight on a path from one of them to an output is negative
 */
public record Architecture(
        List<Column> columns, Preconditioner slopes, List<Head> heads, Rates rates, Shrinkage shrinkage, int rising) {

    /** Leaves the link free. */
    public Architecture(
            List<Column> columns, Preconditioner slopes, List<Head> heads, Rates rates, Shrinkage shrinkage) {
        this(columns, slopes, heads, rates, shrinkage, 0);
    }

    /**
     * The slots of one column: its knots, and then its levels and its gap.
     *
     * @param line a value at each knot
     * @param bends a row for each knot, with the value of each term
     * @param levels the scale of each other slot
     * @param isMonotone whether the weights of its bends are at least 0 in the rising indices, and 0 in the others
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Column(double[] line, Matrix bends, double[] levels, boolean isMonotone) {

        /** Leaves the weights free. */
        public Column(double[] line, Matrix bends, double[] levels) {
            this(line, bends, levels, false);
        }
    }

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
     */
    public record Rates(double slopes, double bends, double levels, double link, double direct) {}

    /**
     * What draws the weights towards 0.
     *
     * @param decay the share of itself that a weight loses in a step at rate 1
     * @param ridge the loss has half this times the squared slopes and points of levels that a member adds
     * @param lasso the weight of a slope or a level stays at 0 while the mean of its gradient over the rows is less than this many of
     *     its standard deviations. A weight of a link with units needs a fixed share of that
     */
    public record Shrinkage(double decay, double ridge, double lasso) {
        /** Nothing does. */
        public static final Shrinkage NONE = new Shrinkage(0, 0, 0);
    }
}
