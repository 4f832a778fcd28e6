package io.zonal.core.simd.kernel;

import io.zonal.api.Vectors;
import io.zonal.api.data.Block;
import io.zonal.api.data.LabelFunction;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.RowWeight;
import io.zonal.core.simd.lanes.Layout;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The core's only {@link Block}. It is immutable, and its views share whatever arrays they do not change. */
public final class PanelBlock implements Block {
    private static final long serialVersionUID = 1;

    private final int dimension;
    private final float[] panel;
    private final double[] radii;
    private final double[][] labels;
    private final double[] weights;
    private final long[] keys;
    private final RowTags tags;
    private transient volatile float @Nullable [] factors;

    /** Takes over a panel of unit directions, and one array of each other kind with an entry per row. */
    public PanelBlock(
            int dimension,
            float[] panel,
            double[] radii,
            double[][] labels,
            double[] weights,
            long[] keys,
            RowTags tags) {
        this.dimension = dimension;
        this.panel = panel;
        this.radii = radii;
        this.labels = labels;
        this.weights = weights;
        this.keys = keys;
        this.tags = tags;
    }

    /** Splits rows {@code x}, given by column, into radius and direction. */
    static PanelBlock ofColumns(double[][] x, double[][] labels, double[] weights, long[] keys, RowTags tags) {
        int rows = keys.length;
        double[] radii = new double[rows];
        for (double[] column : x) {
            RawKernels.addSquares(radii, column);
        }
        double[] inverse = new double[rows];
        for (int r = 0; r < rows; r++) {
            radii[r] = Math.sqrt(radii[r]);
            inverse[r] = radii[r] > 0 ? 1 / radii[r] : 0;
        }
        float[] panel = Layout.panel(x.length);
        for (int j = 0; j < x.length; j++) {
            narrow(x[j], inverse, panel, Layout.at(0, j));
        }
        return new PanelBlock(x.length, panel, radii, labels, weights, keys, tags);
    }

    private static void narrow(double[] column, double[] factors, float[] panel, int at) {
        for (int r = 0; r < factors.length; r++) {
            panel[at + r] = (float) (column[r] * factors[r]);
        }
    }

    /** Returns the block behind the interface. */
    public static PanelBlock of(Block block) {
        return (PanelBlock) block;
    }

    /** Returns about how much memory a row takes. */
    public static double bytesPerRow(int dimension, int labels) {
        return 4.2 * (Layout.storedColumns(dimension) + Layout.storedColumns(labels)) + 8 * (labels + 3.0);
    }

    @Override
    public int rows() {
        return keys.length;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public float direction(int row, int coordinate) {
        return panel[Layout.at(Objects.checkIndex(row, keys.length), Objects.checkIndex(coordinate, dimension))];
    }

    @Override
    public double radius(int row) {
        return radii[row];
    }

    @Override
    public double label(int row, int column) {
        return labels[column][row];
    }

    @Override
    public double weight(int row) {
        return weights[row];
    }

    /** Returns the hash of a row's original content, which views keep. */
    public long key(int row) {
        return keys[row];
    }

    /** Returns the tags of the raw rows, which views keep. */
    public RowTags tags() {
        return tags;
    }

    /** Returns the number of label columns. */
    public int labelCount() {
        return labels.length;
    }

    /** Returns the number of rows that kernels run over. */
    public int padded() {
        return Layout.padded(rows());
    }

    /** Returns the directions, for reading only. */
    public float[] panel() {
        return panel;
    }

    /** Returns a panel, for reading only, of each label times the row's weight; 0 for a row at the origin. */
    public float[] factors() {
        float[] result = factors;
        if (result == null) {
            result = Layout.panel(labels.length);
            for (int k = 0; k < labels.length; k++) {
                for (int r = 0; r < rows(); r++) {
                    result[Layout.at(r, k)] = radii[r] > 0 ? (float) (weights[r] * labels[k][r]) : 0;
                }
            }
            factors = result;
        }
        return result;
    }

    /** Copies one row's labels into {@code row} and returns it. */
    public double[] labelsOf(int index, double[] row) {
        for (int k = 0; k < labels.length; k++) {
            row[k] = labels[k][index];
        }
        return row;
    }

    /** Replaces the labels. */
    public PanelBlock withLabels(int count, LabelFunction function) {
        double[][] replaced = new double[count][rows()];
        double[] in = new double[labels.length];
        double[] out = new double[count];
        for (int r = 0; r < rows(); r++) {
            function.apply(labelsOf(r, in), radii[r], out);
            for (int k = 0; k < count; k++) {
                replaced[k][r] = out[k];
                out[k] = 0;
            }
        }
        return new PanelBlock(dimension, panel, radii, replaced, weights, keys, tags);
    }

    /** Multiplies the weights. */
    public PanelBlock withWeights(RowWeight weight) {
        double[] in = new double[labels.length];
        double[] multiplied = new double[rows()];
        Arrays.setAll(multiplied, r -> weights[r] * weight.of(keys[r], labelsOf(r, in), radii[r]));
        return new PanelBlock(dimension, panel, radii, labels, multiplied, keys, tags);
    }

    /** Multiplies the radii. */
    public PanelBlock scaled(double factor) {
        return new PanelBlock(dimension, panel, Vectors.scaled(factor, radii), labels, weights, keys, tags);
    }

    /** Appends label columns. */
    public PanelBlock withMoreLabels(double[][] more) {
        return new PanelBlock(
                dimension,
                panel,
                radii,
                Stream.concat(Arrays.stream(labels), Arrays.stream(more)).toArray(double[][]::new),
                weights,
                keys,
                tags);
    }

    /** Replaces {@code x}, given by column. */
    public PanelBlock withInputs(double[][] x) {
        return ofColumns(x, labels, weights, keys, tags);
    }

    /** Keeps the rows that pass a test. */
    public PanelBlock filter(IntPredicate test) {
        int[] kept = IntStream.range(0, rows()).filter(test).toArray();
        float[] compact = Layout.panel(dimension);
        for (int j = 0; j < dimension; j++) {
            gather(kept, compact, Layout.at(0, j));
        }
        double[][] keptLabels = new double[labels.length][];
        Arrays.setAll(keptLabels, k -> gathered(labels[k], kept));
        long[] keptKeys = new long[kept.length];
        Arrays.setAll(keptKeys, r -> keys[kept[r]]);
        return new PanelBlock(
                dimension,
                compact,
                gathered(radii, kept),
                keptLabels,
                gathered(weights, kept),
                keptKeys,
                tags.select(kept));
    }

    private void gather(int[] rows, float[] into, int column) {
        for (int r = 0; r < rows.length; r++) {
            into[column + r] = panel[column + rows[r]];
        }
    }

    private static double[] gathered(double[] values, int[] rows) {
        double[] some = new double[rows.length];
        for (int r = 0; r < rows.length; r++) {
            some[r] = values[rows[r]];
        }
        return some;
    }
}
