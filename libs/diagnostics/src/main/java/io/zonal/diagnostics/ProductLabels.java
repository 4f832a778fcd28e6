package io.zonal.diagnostics;

import com.google.common.math.Stats;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.core.Core;
import io.zonal.api.core.Spread;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Samples;
import io.zonal.api.data.Subsample;
import io.zonal.toolkit.dependence.RowGroups;
import io.zonal.toolkit.dependence.RowShuffle;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.plugin.Rows;
import io.zonal.toolkit.scatter.Radius;
import io.zonal.toolkit.scatter.Whitener;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Orthonormal functions of the label's slice, times 1 and the standardised radius. Neither factor depends on which
 * label goes with which row, so shuffling the labels gives an exact test. Of groups that drift together, it takes
 * only the differences at the same time.
 *
 * @param numbered the rows, each with its position as label
 * @param ofLabel the functions of each row's label
 * @param ofRadius the functions of each row's radius
 */
record ProductLabels(Samples numbered, Matrix ofLabel, Matrix ofRadius, RowShuffle shuffle) {

    static ProductLabels of(Subsample rows, Slices slices, Core core) {
        int[] slice =
                Arrays.stream(rows.labels().column(0)).mapToInt(slices::indexOf).toArray();
        Spread spread = core.moments()
                .ofLabels(rows.withLabels(slices.count(), (y, radius, result) -> result[slices.indexOf(y[0])] = 1));
        Matrix whitener = Whitener.of(spread.covariance(), core.algebra());
        double[] means = whitener.times(spread.mean());
        double[] radii = Arrays.stream(rows.inputs().toArray())
                .mapToDouble(Vectors::norm)
                .toArray();
        Stats stats = Stats.of(radii);
        Radius lengths = new Radius(stats.mean(), stats.populationStandardDeviation());
        double[][] functions = Matrix.of(
                        Math.max(1, means.length),
                        slice.length,
                        (k, i) -> k < means.length ? whitener.get(k, slice[i]) - means[k] : 0)
                .toArray();
        UnaryOperator<double[]> filter = rows.tags().areSeries()
                ? UnaryOperator.identity()
                : RowGroups.of(rows).driftFilter(functions);
        RowShuffle shuffle = RowShuffle.of(rows);
        double[] theirRadii = shuffle.select(radii);
        return new ProductLabels(
                Rows.numbered(rows, shuffle.rows(), rows.tags().without(RowTags.Kind.COPIES), core),
                Matrix.ofRows(Arrays.stream(functions)
                                .map(filter)
                                .map(shuffle::select)
                                .toArray(double[][]::new))
                        .transpose(),
                Matrix.of(
                        theirRadii.length,
                        lengths.varies() ? 2 : 1,
                        (i, power) -> power == 0 ? 1 : lengths.standardised(theirRadii[i])),
                shuffle);
    }

    int rows() {
        return ofLabel.rows();
    }

    int count() {
        return ofLabel.columns() * ofRadius.columns();
    }

    /** Returns the rows with one set of functions for each order of the labels. */
    Samples inOrders(List<int[]> orders) {
        double[][] labels = ofLabel.toArray();
        double[][] radii = ofRadius.toArray();
        return numbered.withLabels(orders.size() * count(), (position, radius, result) -> {
            int row = (int) position[0];
            int at = 0;
            for (int[] order : orders) {
                for (double power : radii[row]) {
                    for (double label : labels[order[row]]) {
                        result[at++] = label * power;
                    }
                }
            }
        });
    }
}
