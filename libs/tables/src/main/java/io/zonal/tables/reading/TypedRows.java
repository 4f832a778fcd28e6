package io.zonal.tables.reading;

import io.zonal.api.Notice;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Storage;
import io.zonal.api.data.Table;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.Places;
import io.zonal.tables.source.StoredRows;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    /** Describes a table of numbers, which has no gaps. */
    public static TypedRows of(Table table, Storage storage) {
        Blocks<RawBlock> blocks = table.blocks(storage);
        long rows = blocks.rows().orElseGet(() ->
                (long) blocks.accumulate(Reducer.summing(1, (sum, block, kernels) -> sum[0] += block.rows()))[0]);
        TypedColumn.Kind kind = table.classes().isEmpty() ? TypedColumn.Kind.NUMBERS : TypedColumn.Kind.LEVELS;
        List<TypedColumn> columns = Stream.concat(
                        table.features().stream().map(name -> TypedColumn.numbers(name, Role.PREDICTOR, true)),
                        Stream.of(new TypedColumn(table.target(), Role.TARGET, "", kind, table.classes(), true, true)))
                .toList();
        return new TypedRows(
                columns,
                new StoredRows(rows, rows, Collections.nCopies(columns.size(), 0L), any -> blocks),
                table.warnings().stream().map(Notice::new).toList(),
                MissingCodes.NONE,
                NumberForms.NONE,
                Places.ROWS);
    }

    /** Returns whether any predictor has a gap. */
    public boolean hasGaps() {
        return IntStream.range(0, columns.size())
                .anyMatch(j ->
                        columns.get(j).role() == Role.PREDICTOR && stored.gaps().get(j) > 0);
    }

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
