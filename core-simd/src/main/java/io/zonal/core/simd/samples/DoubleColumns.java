package io.zonal.core.simd.samples;

import io.zonal.api.data.Block;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.core.simd.kernel.DoublePanel;
import io.zonal.core.simd.kernel.RawKernels;
import io.zonal.core.simd.kernel.Workspace;
import io.zonal.core.simd.lanes.Layout;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.DoubleStream;

/** Some columns of one block in double precision, with the weight of each row. */
final class DoubleColumns {
    static final double[] ONES =
            DoubleStream.generate(() -> 1).limit(Layout.ROWS).toArray();

    final double[][] values;
    final double[] weights;

    private DoubleColumns(double[][] values, double[] weights) {
        this.values = values;
        this.weights = weights;
    }

    /** Returns some predictors of raw rows, and then perhaps their label. */
    static DoubleColumns ofRaw(RawBlock block, int[] sources, boolean withLabel) {
        double[][] values = new double[sources.length + (withLabel ? 1 : 0)][];
        Arrays.setAll(values, j -> j < sources.length ? block.column(sources[j]) : block.labels());
        return new DoubleColumns(
                values,
                block.tags().has(RowTags.Kind.WEIGHT)
                        ? block.tags().get(RowTags.Kind.WEIGHT)
                        : Arrays.copyOf(ONES, block.rows()));
    }

    /** Returns the first so many coordinates of {@code x}, and then the first so many labels. */
    static DoubleColumns of(Block block, int coordinates, int labels) {
        double[][] values = new double[coordinates + labels][block.rows()];
        for (int j = 0; j < values.length; j++) {
            for (int r = 0; r < block.rows(); r++) {
                values[j][r] =
                        j < coordinates ? block.radius(r) * block.direction(r, j) : block.label(r, j - coordinates);
            }
        }
        double[] weights = new double[block.rows()];
        Arrays.setAll(weights, block::weight);
        return new DoubleColumns(values, weights);
    }

    int rows() {
        return weights.length;
    }

    /** Stores the rows, less a centre and followed by a 1, and hands each centred column to a visitor. */
    DoublePanel centred(double[] centre, Workspace space, ObjIntConsumer<double[]> visitor) {
        DoublePanel panel = space.doublePanel(values.length + 1);
        double[] centred = new double[rows()];
        for (int j = 0; j < values.length; j++) {
            RawKernels.shift(values[j], centre[j], 1, centred);
            panel.setColumn(j, centred, centred.length);
            visitor.accept(centred, j);
        }
        panel.setColumn(values.length, ONES, centred.length);
        return panel;
    }
}
