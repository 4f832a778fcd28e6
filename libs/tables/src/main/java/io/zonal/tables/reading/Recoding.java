package io.zonal.tables.reading;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.Kernels;
import io.zonal.api.data.RawBlock;
import java.util.Arrays;

/**
 * Turns the stored numbers of one column into their positions among some. Any other gets the position after the last.
 *
 * @param column that of a predictor, or their number for the label
 * @param values ascending
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record Recoding(int column, double[] values) implements Blocks.Mapping<RawBlock, RawBlock> {
    /** Returns the positions of some numbers. A gap stays one. */
    public double[] positions(double[] numbers) {
        return Arrays.stream(numbers).map(this::position).toArray();
    }

    private double position(double number) {
        int found = Arrays.binarySearch(values, number + 0.0);
        return Double.isNaN(number) ? number : found < 0 ? values.length : found;
    }

    @Override
    public RawBlock apply(RawBlock block, Kernels kernels) {
        double[][] columns = new double[block.dimension()][];
        Arrays.setAll(columns, j -> j == column ? positions(block.column(j)) : block.column(j));
        return new RawBlock(columns, column == columns.length ? positions(block.labels()) : block.labels())
                .withTags(block.tags());
    }
}
