package io.zonal.tables.reading;

import io.zonal.api.Notice;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.Storage;
import io.zonal.api.data.Table;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.dates.Dates;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForms;
import io.zonal.tables.source.Places;
import io.zonal.tables.source.StoredRows;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Rows that have been read, but not yet coded. The blocks hold the predictors in order, with NaN for a gap.
 *
 * @param columns every column of the source, each followed by its parts if it holds dates
 * @param notices what the source set aside or assumed
 */
public record TypedRows(
        List<TypedColumn> columns,
        StoredRows stored,
        List<Notice> notices,
        MissingCodes codes,
        NumberForms forms,
        Dates dates,
        Places places) {
    /** Describes a table of numbers, which has no gaps. */
    public static TypedRows of(Table table, Storage storage) {
        Blocks<RawBlock> blocks = table.blocks(storage);
        long rows = blocks.rows().orElseGet(() ->
                (long) blocks.accumulate(Reducer.summing(1, (sum, block, kernels) -> sum[0] += block.rows()))[0]);
        TypedColumn.Kind kind = table.classes().isEmpty() ? TypedColumn.Kind.AMOUNTS : TypedColumn.Kind.LEVELS;
        List<TypedColumn> columns = Stream.concat(
                        table.features().stream().map(name -> TypedColumn.amounts(name, Role.PREDICTOR, true)),
                        Stream.of(new TypedColumn(table.target(), Role.TARGET, "", kind, table.classes(), true, true)))
                .toList();
        return new TypedRows(
                columns,
                new StoredRows(rows, rows, Collections.nCopies(columns.size(), 0L), any -> blocks),
                table.warnings().stream().map(Notice::new).toList(),
                MissingCodes.NONE,
                NumberForms.NONE,
                Dates.NONE,
                Places.ROWS);
    }

    /**
     * Returns the same rows, in which some numbers of a column are its levels.
     *
     * @param listsAll whether it has no others
     */
    public TypedRows withLevels(Recoding recoding, boolean listsAll, String reason) {
        TypedColumn old = recoding.column() < predictors().size() ? predictors().get(recoding.column()) : target();
        TypedColumn recoded = new TypedColumn(
                old.name(),
                old.role(),
                reason,
                TypedColumn.Kind.LEVELS,
                Arrays.stream(recoding.values()).mapToObj(Cells::textOf).toList(),
                listsAll,
                old.insisted());
        return with(old, recoded, recoding);
    }

    TypedRows with(TypedColumn old, TypedColumn recoded, Blocks.Mapping<RawBlock, RawBlock> recoding) {
        return new TypedRows(
                columns.stream()
                        .map(column -> column.equals(old) ? recoded : column)
                        .toList(),
                new StoredRows(
                        stored.seen(),
                        stored.kept(),
                        stored.gaps(),
                        stored.blocks().andThen(blocks -> blocks.map(recoding))),
                notices,
                codes,
                forms,
                dates,
                places);
    }

    TypedRows withNotice(Notice notice) {
        return new TypedRows(
                columns,
                stored,
                Stream.concat(notices.stream(), Stream.of(notice)).toList(),
                codes,
                forms,
                dates,
                places);
    }

    /** Returns whether any predictor has a gap. */
    public boolean hasGaps() {
        // A word among dates is a gap that was not counted.
        return !dates.columns().isEmpty()
                || IntStream.range(0, columns.size())
                        .anyMatch(j -> columns.get(j).role() == Role.PREDICTOR
                                && stored.gaps().get(j) > 0);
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
