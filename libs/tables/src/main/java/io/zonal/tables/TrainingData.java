package io.zonal.tables;

import io.zonal.tables.reading.ColumnSelection;
import io.zonal.tables.reading.TypedTable;
import io.zonal.tables.source.Sheet;

/**
 * Columns that have been read, with a target, ready for any number of fits. Rows that outgrow their share of the heap
 * move to a temporary file, which goes when this is collected or the process ends.
 */
public interface TrainingData {
    /** Reads columns, of which one is to be explained by the others. */
    static TrainingData of(Columns columns, String target) {
        return of(columns, Roles.defaults().withTarget(target));
    }

    /** Reads columns that have some roles. */
    static TrainingData of(Columns columns, Roles roles) {
        Sheet sheet = Sheet.of(columns).expecting(roles.named());
        return TypedTable.read(sheet, ColumnSelection.of(roles, sheet.names()));
    }
}
