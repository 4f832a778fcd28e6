package io.zonal.model.penalised;

import io.zonal.api.core.Core;
import java.util.function.Supplier;

/** Rows to fit to, with their terms, and their labels under a family. It serves one thread, and one fit at a time. */
record Training(RowSet rows, Supplier<TermValues> terms, Response response, Core core) {
    /** Returns the terms, which a link along given indices never needs. */
    TermValues values() {
        return terms.get();
    }
}
