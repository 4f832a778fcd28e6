package io.zonal.api.store;

import io.zonal.api.BadInputException;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Collects rows into blocks: on the heap, or once they outgrow their share of it, in a temporary file. */
public final class BlockStore {
    /** The share of the heap that a table may take; the rest is for fitting it. */
    private static final double HEAP_SHARE = 0.3;

    private final int dimension;
    private final List<RowTags.Kind> tags;
    private final List<RawBlock> blocks = new ArrayList<>();

    /** One array per predictor, and a last one for the target. */
    private final double[][] pending;

    private @Nullable BlockFile file;
    private int pendingRows;
    private long rows;

    /** Takes the number of predictors, and the tags that follow them in each row. */
    public BlockStore(int predictors, List<RowTags.Kind> tags) {
        requireRoomForBlocks("reading " + predictors + " columns", predictors);
        this.dimension = predictors + tags.size();
        this.tags = tags;
        this.pending = new double[dimension + 1][RawBlock.MAX_ROWS];
    }

    /** Refuses rows so wide that two blocks of them would not stay on the heap. */
    public static void requireRoomForBlocks(String task, int dimension) {
        if (!staysInMemory(2 * RawBlock.MAX_ROWS, dimension)) {
            throw BadInputException.tooLarge(
                    task,
                    8.0 * RawBlock.MAX_ROWS * (dimension + 1),
                    HEAP_SHARE * Runtime.getRuntime().maxMemory() / 2);
        }
    }

    /** Returns whether a table of this size stays on the heap. */
    public static boolean staysInMemory(long rows, int predictors) {
        return 8.0 * rows * (predictors + 1)
                <= HEAP_SHARE * Runtime.getRuntime().maxMemory();
    }

    /** Copies a row, whose predictors and tags stand at the start of {@code x}. */
    public void add(double[] x, double y) {
        for (int j = 0; j < dimension; j++) {
            pending[j][pendingRows] = x[j];
        }
        pending[dimension][pendingRows] = y;
        rows++;
        if (++pendingRows == RawBlock.MAX_ROWS) {
            flush();
        }
    }

    /** Returns the block at each position. All but the last are full. */
    public LongFunction<RawBlock> finish() {
        flush();
        List<RawBlock> inMemory = List.copyOf(blocks);
        LongFunction<RawBlock> stored = file == null ? position -> inMemory.get((int) position) : file::read;
        List<RowTags.Kind> kinds = tags;
        return position -> TagColumns.split(stored.apply(position), kinds);
    }

    private void flush() {
        if (pendingRows == 0) {
            return;
        }
        double[][] columns = new double[dimension][];
        Arrays.setAll(columns, j -> Arrays.copyOf(pending[j], pendingRows));
        blocks.add(new RawBlock(columns, Arrays.copyOf(pending[dimension], pendingRows)));
        pendingRows = 0;
        if (!staysInMemory(rows, dimension)) {
            file = file == null ? new BlockFile(dimension) : file;
            blocks.forEach(file::add);
            blocks.clear();
        }
    }
}
