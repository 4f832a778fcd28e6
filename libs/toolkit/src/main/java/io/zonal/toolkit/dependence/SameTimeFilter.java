package io.zonal.toolkit.dependence;

import io.zonal.api.Vectors;
import io.zonal.api.data.RowTags;
import io.zonal.toolkit.order.Ranks;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/** Takes from each value the mean of the rows of its time, so that a drift which all groups share cancels. */
final class SameTimeFilter implements UnaryOperator<double[]> {

    private final RowGroups moments;
    private final double[] weights;

    /** A moment goes on until it has rows of two groups, in case they were not measured at the very same times. */
    SameTimeFilter(RowTags tags, int rows) {
        double[] times = tags.get(RowTags.Kind.TIME);
        int[] order = Ranks.order(times);
        int[] momentOf = new int[rows];
        boolean hasSeveral = false;
        for (int k = 1; k < rows; k++) {
            boolean begins = hasSeveral && times[order[k]] > times[order[k - 1]];
            hasSeveral = !begins && (hasSeveral || tags.unit(order[k]) != tags.unit(order[k - 1]));
            momentOf[order[k]] = momentOf[order[k - 1]] + (begins ? 1 : 0);
        }
        this.moments =
                RowGroups.of(tags.without(RowTags.Kind.GROUP).without(RowTags.Kind.TIME), rows, row -> momentOf[row]);
        this.weights = moments.sums(DoubleStream.generate(() -> 1).limit(rows).toArray());
    }

    @Override
    public double[] apply(double[] values) {
        double[] means = moments.sums(values);
        Arrays.setAll(means, moment -> means[moment] / weights[moment]);
        double[] result = values.clone();
        Vectors.addScaled(result, -1, moments.atRows(means));
        return result;
    }
}
