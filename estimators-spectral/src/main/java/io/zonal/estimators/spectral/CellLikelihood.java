package io.zonal.estimators.spectral;

import io.zonal.api.Subspace;
import io.zonal.api.core.Core;
import io.zonal.api.core.Design;
import io.zonal.api.data.Subsample;
import io.zonal.toolkit.labels.Slices;
import io.zonal.toolkit.plugin.Symmetric;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.LogGamma;

/** The likelihood of the slices of the label within cells of the indices, averaged over their frequencies under Jeffreys' prior. */
final class CellLikelihood {
    private static final int ROWS_PER_CELL = 12;
    private static final int SLICES = 4;
    private static final int STEPS_PER_DEVIATION = 32;
    private static final int REACH = 4;

    private final Design x;
    private final int[] slices;
    private final int sliceCount;
    private final int perAxis;
    private final double scale;

    /** The cell of each small step along an index. */
    private final int[] cellAt;

    private final double[] ofCount;
    private final double[] ofTotal;

    CellLikelihood(Subsample rows, int rank, int classes, Core core) {
        double[] labels = rows.labels().column(0);
        Slices cuts = Slices.of(Arrays.stream(labels).sorted().toArray(), Math.max(SLICES, classes));
        x = core.regressions().design(rows.inputs());
        slices = Arrays.stream(labels).mapToInt(cuts::indexOf).toArray();
        sliceCount = cuts.count();
        perAxis = (int) Math.max(3, Math.min(24, Math.pow(labels.length / (double) ROWS_PER_CELL, 1.0 / rank)));
        scale = STEPS_PER_DEVIATION
                / Math.sqrt(Symmetric.sumOfSquares(rows.inputs()) / labels.length / rows.dimension());
        cellAt = IntStream.range(-REACH * STEPS_PER_DEVIATION, REACH * STEPS_PER_DEVIATION)
                .map(step -> (int) (perAxis * Erfc.value(-(step + 0.5) / STEPS_PER_DEVIATION / Math.sqrt(2)) / 2))
                .toArray();
        ofCount = IntStream.rangeClosed(0, labels.length)
                .mapToDouble(n -> LogGamma.value(n + 0.5))
                .toArray();
        ofTotal = IntStream.rangeClosed(0, labels.length)
                .mapToDouble(n -> LogGamma.value(n + 0.5 * sliceCount))
                .toArray();
    }

    double of(Subspace subspace) {
        double[][] indices = x.times(subspace.basis().times(scale).toArray());
        int[] totals = new int[(int) Math.pow(perAxis, indices.length)];
        int[] counts = new int[totals.length * sliceCount];
        for (int i = 0; i < slices.length; i++) {
            int cell = 0;
            for (double[] index : indices) {
                cell = cell * perAxis
                        + cellAt[Math.max(0, Math.min(cellAt.length - 1, (int) (index[i] + cellAt.length / 2.0)))];
            }
            totals[cell]++;
            counts[cell * sliceCount + slices[i]]++;
        }
        return Arrays.stream(counts).mapToDouble(n -> ofCount[n]).sum()
                - Arrays.stream(totals).mapToDouble(n -> ofTotal[n]).sum();
    }
}
