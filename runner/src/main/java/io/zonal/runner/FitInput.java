package io.zonal.runner;

import io.zonal.api.data.Storage;
import io.zonal.api.data.Table;
import io.zonal.api.spi.Oracle;
import io.zonal.tables.reading.TypedRows;
import io.zonal.training.Codes;
import java.util.List;
import java.util.Optional;

/**
 * What a fit is given.
 *
 * @param rows all rows, or the start of the stream
 * @param oracle the function behind the labels, if it can be queried
 */
record FitInput(TypedRows rows, Optional<Simulation> stream, Optional<Oracle> oracle) {
    /** A simulated stream is standardised and checked on this many rows, so that an online estimator reads it once. */
    private static final int HEAD_ROWS = 1 << 18;

    static FitInput of(TypedRows rows) {
        return new FitInput(rows, Optional.empty(), Optional.empty());
    }

    static FitInput of(Table table, Storage storage) {
        if (table instanceof Simulation stream) {
            TypedRows head = TypedRows.of(stream.first(Math.min(stream.rows(), HEAD_ROWS)), storage);
            return new FitInput(head, Optional.of(stream), Optional.of(stream.oracle()));
        }
        return of(TypedRows.of(table, storage));
    }

    FitInput with(TypedRows others) {
        return new FitInput(others, stream, oracle);
    }

    FitInput withCodes(List<Codes.Found> codes) {
        TypedRows recoded = rows;
        for (Codes.Found code : codes) {
            recoded = recoded.withLevels(
                    code.recoding(),
                    code.listsAll(),
                    "holds whole numbers that predict better as names than as amounts");
        }
        return with(recoded);
    }

    FitInput querying(Oracle function) {
        return new FitInput(rows, stream, Optional.of(function));
    }
}
