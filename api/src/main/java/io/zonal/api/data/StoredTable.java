package io.zonal.api.data;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/**
 * The table that a {@link TableBuilder} gives.
 *
 * @param codes for each class in the order in which it was met, its position among the sorted {@code classes}
 * @param stored the block at each position
 */
record StoredTable(
        List<String> features,

        String target,
        List<String> classes,
        List<Integer> codes,
        List<String> warnings,
        long rows,
        LongFunction<RawBlock> stored)
        implements Table {
    @Override
    public Blocks<RawBlock> blocks(Storage storage) {
        return storage.table(rows, classes.isEmpty() ? stored : position -> recoded(stored.apply(position)));
    }

    /** Codes follow the sorted names, so that they ignore the order of the rows. */
    private RawBlock recoded(RawBlock block) {
        return new RawBlock(
                        IntStream.range(0, block.dimension())
                                .mapToObj(block::column)
                                .toArray(double[][]::new),
                        Arrays.stream(block.labels())
                                .map(code -> codes.get((int) code))
                                .toArray())
                .withTags(block.tags());
    }
}
