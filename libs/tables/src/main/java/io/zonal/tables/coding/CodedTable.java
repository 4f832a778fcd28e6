package io.zonal.tables.coding;

import io.zonal.api.Notice;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.source.Places;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * The rows of a fit, with their coding.
 *
 * @param values for each column, a number or the position of a level, or NaN for a gap
 * @param classes the names of the classes whose positions are the labels; none if the target is a number
 * @param columns every column of the source, in its order
 * @param notices what happened to the file and to its rows
 */
public record CodedTable(
        Coding coding,
        Blocks<RawBlock> values,
        long rows,
        String target,
        List<String> classes,
        List<ColumnUse> columns,
        List<Notice> notices,
        Places places) {

    /** Changes the tags of some rows, on any machine. */
    @FunctionalInterface
    public interface Tagging extends Serializable {
        /** Returns the new tags. */
        RowTags apply(RowTags tags);
    }

    /** Returns the rows as finite inputs, which estimators see. */
    public Blocks<RawBlock> blocks() {
        return CodedBlocks.inputs(values, rows, coding);
    }

    /** Returns what turns a block of the values into one of those. */
    public Blocks.Mapping<RawBlock, RawBlock> toInputs() {
        return CodedBlocks.toInputs(coding);
    }

    /** Returns whether the rows have weights or counts. */
    public boolean hasWeights() {
        return nameOf(Role.WEIGHT).or(() -> nameOf(Role.COUNT)).isPresent();
    }

    /** Returns the same rows with other tags. */
    public CodedTable retagged(Tagging change) {
        return withRows(CodedBlocks.retagged(values, change), rows);
    }

    /** Returns the rows in which a column is below some value. */
    public CodedTable below(int column, double limit) {
        Blocks<RawBlock> some = CodedBlocks.where(values, (block, row) -> block.column(column)[row] < limit);
        return withRows(some, CodedBlocks.count(some));
    }

    /** Returns the name of the first column with a role, if there is one. */
    public Optional<String> nameOf(Role role) {
        return columns.stream()
                .filter(use -> use.role() == role)
                .map(ColumnUse::name)
                .findFirst();
    }

    /** Returns the same table with other rows, which are coded already. */
    public CodedTable withRows(Blocks<RawBlock> others, long count) {
        return new CodedTable(coding, others, count, target, classes, columns, notices, places);
    }
}
