package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.core.AffineMap;
import io.zonal.api.core.Core;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Table;
import io.zonal.tables.Missing;
import io.zonal.tables.TrainingData;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.CodingLearner;

/**
 * The rows of a fit.
 *
 * @param head all of them, or the start of a stream
 * @param isSpherical whether they are known to come from a spherical law
 */
record FitRows(CodedTable table, Blocks<RawBlock> head, long headRows, boolean isSpherical) {
    private static final int FEWEST_ROWS = 3;

    /** A simulated stream is standardised and checked on this many rows, so that an online estimator reads it once. */
    private static final int HEAD_ROWS = 1 << 18;

    static FitRows of(TrainingData data, Missing missing, Core core) {
        CodedTable table = new CodingLearner(data.typedRows(), missing).learn(core.storage());
        return new FitRows(table, table.blocks(), enough(table.rows()), false);
    }

    static FitRows of(Table table, Missing missing, Core core) {
        Blocks<RawBlock> raw = table.blocks(core.storage());
        long rows = enough(
                core.samples(raw, AffineMap.identity(table.features().size())).rows());
        long headRows = table instanceof Simulation ? Math.min(rows, HEAD_ROWS) : rows;
        Blocks<RawBlock> head =
                headRows < rows ? ((Simulation) table).first(headRows).blocks(core.storage()) : raw;
        return new FitRows(
                CodedTable.of(table, raw, rows, head, missing),
                head,
                headRows,
                table instanceof Simulation stream && stream.isSpherical());
    }

    private static long enough(long rows) {
        if (rows < FEWEST_ROWS) {
            throw new BadInputException("a fit needs at least " + FEWEST_ROWS + " rows, not " + rows);
        }
        return rows;
    }

    boolean isStream() {
        return headRows < table.rows();
    }
}
