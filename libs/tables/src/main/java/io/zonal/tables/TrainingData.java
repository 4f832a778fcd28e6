package io.zonal.tables;

import io.zonal.tables.reading.RowReader;
import io.zonal.tables.reading.Selection;
import io.zonal.tables.reading.TypedRows;
import io.zonal.tables.source.RowSource;

/**
 * Columns that have been read, with a target, ready for any number of fits. Rows that outgrow their share of the heap
 * move to a temporary file, which goes when this is collected or the process ends.
 */
public final class TrainingData {
    private final TypedRows rows;

    private TrainingData(TypedRows rows) {
        this.rows = rows;
    }

    /** Reads columns, of which one is to be explained by the others. */
    public static TrainingData of(Columns columns, String target) {
        return of(columns, Roles.defaults().withTarget(target));
    }

    /** Reads columns that have some roles. */
    public static TrainingData of(Columns columns, Roles roles) {
        return of(columns.sheet(), roles.among(columns.names()));
    }

    /** For Zonal's own modules: reads rows wherever they lie. */
    public static TrainingData of(RowSource source, Selection selection) {
        return new TrainingData(new RowReader(source, selection).read());
    }

    /** For Zonal's own modules: returns what was read. */
    public TypedRows typedRows() {
        return rows;
    }
}
