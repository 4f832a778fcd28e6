package io.zonal.runner;

import io.zonal.api.spi.Oracle;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.reading.TypedColumn;
import io.zonal.tables.scaling.Scaling;
import java.util.Optional;
import java.util.Set;

/** Standardised rows of one target, and how they depend on each other. */
record Prepared(
        Scaling scaling, RowStep dependence, TypedColumn target, Optional<Oracle> oracle, Set<String> warnings) {
    Prepared with(RowStep other) {
        return new Prepared(scaling, other, target, oracle, warnings);
    }

    CodedTable table() {
        return dependence.rows().table();
    }
}
