package io.zonal.tables.reading;

import io.zonal.api.Notice;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.Places;
import io.zonal.tables.source.StoredRows;
import java.util.List;

/**
 * Rows that have been read, but not yet coded. The blocks hold the predictors in order, with NaN for a gap.
 *
 * @param columns every column of the source
 * @param notices what the source set aside or assumed
 */
public record TypedRows(
        List<TypedColumn> columns,
        StoredRows stored,
        List<Notice> notices,
        MissingCodes codes,
        NumberForms forms,
        Places places) {
    /** Returns the column to explain. */
    public TypedColumn target() {
        return with(Role.TARGET).get(0);
    }

    /** Returns the columns that the blocks hold. */
    public List<TypedColumn> predictors() {
        return with(Role.PREDICTOR);
    }

    private List<TypedColumn> with(Role role) {
        return columns.stream().filter(column -> column.role() == role).toList();
    }
}
