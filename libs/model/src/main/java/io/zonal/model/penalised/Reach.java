package io.zonal.model.penalised;

import io.zonal.api.Matrix;
import io.zonal.model.Ranges;
import java.util.Arrays;

/** How far a model follows its inputs, and the target, before it levels off. */
enum Reach {
    /** A little past all but the rarest values, so that a row which is extreme in many columns does not add them all up. */
    BULK(0),
    /** To the ends of the training range. */
    RANGE(0),
    /** Half the width of that range further. */
    BEYOND(0.5);

    /** The share of the values at each end that are not of the bulk. */
    private static final double RARE = 0.01;

    /** The bulk ends this share of its width further out: at 3.5 standard deviations for normal values. */
    private static final double SLACK = 0.25;

    /** The share of its width by which a range is widened. */
    final double margin;

    Reach(double margin) {
        this.margin = margin;
    }

    /** Returns the range of the bulk of each array, which is its whole range if nearly all its values are the same. */
    static Ranges bulkOf(double[][] values) {
        return new Ranges(Matrix.ofRows(Arrays.stream(values)
                .map(some -> {
                    double[] sorted = Arrays.stream(some).sorted().toArray();
                    int last = sorted.length - 1;
                    double low = sorted[(int) (RARE * sorted.length)];
                    double high = sorted[last - (int) (RARE * sorted.length)];
                    double slack = low < high ? SLACK * (high - low) : Double.POSITIVE_INFINITY;
                    return new double[] {Math.max(sorted[0], low - slack), Math.min(sorted[last], high + slack)};
                })
                .toArray(double[][]::new)));
    }
}
