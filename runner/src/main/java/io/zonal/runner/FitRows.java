package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags;
import io.zonal.tables.ColumnSummary;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.CodingLearner;
import io.zonal.tables.scaling.Scaling;
import java.util.Arrays;
import java.util.Optional;

/**
 * The rows of a fit.
 *
 * @param head all of them, or the start of a stream
 * @param isSpherical whether they are known to come from a spherical law
 */
record FitRows(CodedTable table, Blocks<RawBlock> head, long headRows, boolean isSimulated, boolean isSpherical) {
    private static final int FEWEST_ROWS = 3;

    /** Beyond these, more rows hardly improve a predictor. */
    private static final int MOST_DRAWN_ROWS = 30_000;

    private static final int MOST_DRAWN_CELLS = 4_000_000;
    private static final int FEWEST_DRAWN_ROWS = 500;

    /** The search for a predictor holds about ten copies of its rows, which may take a third of the heap. */
    private static final int HEAP_BYTES_PER_CELL = 240;

    static FitRows of(FitInput input, Missing missing, Core core) {
        CodedTable table = new CodingLearner(input.rows(), missing).learn(core.storage());
        Optional<Simulation> stream = input.stream();
        return new FitRows(
                stream.map(all -> table.withRows(all.blocks(core.storage()), all.rows()))
                        .orElse(table),
                table.blocks(),
                enough(table.rows()),
                stream.isPresent(),
                stream.filter(Simulation::isSpherical).isPresent());
    }

    private static long enough(long rows) {
        if (rows < FEWEST_ROWS) {
            throw new BadInputException("a fit needs at least " + FEWEST_ROWS + " rows, not " + rows);
        }
        return rows;
    }

    /** Replaces the rows of a table that is no stream. */
    FitRows with(CodedTable other) {
        return new FitRows(other, other.blocks(), headRows, isSimulated, isSpherical);
    }

    /** Draws as many rows as the predictor and the checks work on. */
    RawSample draw(Scaling scaling, long seed, Core core) {
        int width = table.coding().width();
        // The tags of a row take about as much as one more cell.
        long affordable = Math.min(
                MOST_DRAWN_CELLS / width, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_CELL / (width + 1));
        int limit = (int) Math.max(FEWEST_DRAWN_ROWS, Math.min(MOST_DRAWN_ROWS, affordable));
        return core.draw(head, scaling.map(), limit, seed);
    }

    /** Returns the number of rows that they stand for: more than their own, if their weights are whole numbers. */
    long rowsStoodFor() {
        if (!hasWeights()) {
            return headRows;
        }
        return Math.max(headRows, (long) head.accumulate(Reducer.summing(
                1,
                (sum, block, kernels) -> sum[0] +=
                        Arrays.stream(block.tags().get(RowTags.Kind.COPIES)).sum()))[0]);
    }

    boolean hasWeights() {
        return table.nameOf(ColumnSummary.Role.WEIGHT).isPresent();
    }

    boolean isStream() {
        return headRows < table.rows();
    }
}
