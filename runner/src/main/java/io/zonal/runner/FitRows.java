package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.core.Core;
import io.zonal.api.core.RawSample;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.CodingLearner;
import io.zonal.tables.scaling.Scaling;
import java.util.Arrays;
import java.util.Optional;

/**
 * The rows of a fit.
 *
 * @param start all of them, or the start of a stream
 * @param isSpherical whether they are known to come from a spherical law
 */
record FitRows(CodedTable table, CodedTable start, boolean isSimulated, boolean isSpherical) {
    private static final int FEWEST_ROWS = 3;

    /** The checks of rows and cells look at no more than these. */
    private static final int MOST_INSPECTED_ROWS = 30_000;

    private static final int MOST_INSPECTED_CELLS = 4_000_000;
    private static final int FEWEST_INSPECTED_ROWS = 500;

    /** They hold about ten copies of their rows, which may take a third of the heap. */
    private static final int HEAP_BYTES_PER_CELL = 240;

    static FitRows of(FitInput input, Missing missing, Core core) {
        CodedTable start = new CodingLearner(input.rows(), missing).learn(core.storage());
        if (start.rows() < FEWEST_ROWS) {
            throw new BadInputException("a fit needs at least " + FEWEST_ROWS + " rows, not " + start.rows());
        }
        Optional<Simulation> stream = input.stream();
        return new FitRows(
                stream.map(all -> start.withRows(all.blocks(core.storage()), all.rows()))
                        .orElse(start),
                start,
                stream.isPresent(),
                stream.filter(Simulation::isSpherical).isPresent());
    }

    /** Returns the inputs of the start. */
    Blocks<RawBlock> head() {
        return start.blocks();
    }

    /** Replaces the rows of a table that is no stream. */
    FitRows with(CodedTable other) {
        return new FitRows(other, other, isSimulated, isSpherical);
    }

    /** Draws the inputs of as many rows as the checks look at. */
    RawSample inspected(Scaling scaling, long seed, Core core) {
        int width = table.coding().width();
        // The tags of a row take about as much as one more cell.
        long affordable = Math.min(
                MOST_INSPECTED_CELLS / width, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_CELL / (width + 1));
        int limit = (int) Math.max(FEWEST_INSPECTED_ROWS, Math.min(MOST_INSPECTED_ROWS, affordable));
        return core.draw(head(), start.rows(), (block, kernels) -> block, scaling.map(), limit, seed);
    }

    /** Returns the number of rows that they stand for: more than their own, if their weights are whole numbers. */
    long rowsStoodFor() {
        if (!table.hasWeights()) {
            return start.rows();
        }
        return Math.max(start.rows(), (long) start.values()
                .accumulate(Reducer.summing(
                        1,
                        (sum, block, kernels) ->
                                sum[0] += Arrays.stream(block.tags().get(RowTags.Kind.COPIES))
                                        .sum()))[0]);
    }

    boolean isStream() {
        return start.rows() < table.rows();
    }
}
