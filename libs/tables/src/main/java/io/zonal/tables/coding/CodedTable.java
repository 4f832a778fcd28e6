package io.zonal.tables.coding;

import io.zonal.api.Notice;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Reducer;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Table;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.Missing;
import io.zonal.tables.source.Places;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The rows of a fit, as finite inputs, with the coding that made them.
 *
 * @param classes the names of the classes whose positions are the labels; none if the target is a number
 * @param columns every column of the source, in its order
 * @param notices what happened to the file and to its rows
 */
public record CodedTable(
        Coding coding,
        Blocks<RawBlock> blocks,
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

    /** Returns the same rows with other tags. */
    public CodedTable retagged(Tagging change) {
        return new CodedTable(
                coding, CodedBlocks.retagged(blocks, rows, change), rows, target, classes, columns, notices, places);
    }

    /** Returns the name of the first column with a role, if there is one. */
    public Optional<String> nameOf(Role role) {
        return columns.stream()
                .filter(use -> use.role() == role)
                .map(ColumnUse::name)
                .findFirst();
    }

    /**
     * Describes a table whose features are its inputs. It has no gaps, but new rows may.
     *
     * @param head all its rows, or the start of a stream
     */
    public static CodedTable of(
            Table table, Blocks<RawBlock> blocks, long rows, Blocks<RawBlock> head, Missing missing) {
        int d = table.features().size();
        Profile profile =
                new Profile.Pass(Collections.nCopies(d + 1, 0), missing == Missing.FILL).over(head, rows, false);
        double[] sums = table.categories().isEmpty()
                ? new double[d]
                : blocks.accumulate(Reducer.summing(
                        d,
                        (totals, block, kernels) -> Arrays.setAll(
                                totals,
                                j -> totals[j] + Arrays.stream(block.column(j)).sum())));
        Coding coding = Coding.ofFeatures(
                table.features(), table.categories(), missing, profile::median, j -> Math.round(sums[j]), rows);
        List<ColumnUse> columns = new ArrayList<>();
        for (ColumnCoding column : coding.columns()) {
            columns.add(
                    new ColumnUse(column.name(), Role.PREDICTOR, "", 0, column instanceof LevelCoding, columns.size()));
        }
        columns.add(new ColumnUse(
                table.target(), Role.TARGET, "", 0, !table.classes().isEmpty(), -1));
        return new CodedTable(
                coding,
                blocks,
                rows,
                table.target(),
                List.copyOf(table.classes()),
                columns,
                table.warnings().stream().map(Notice::new).toList(),
                Places.ROWS);
    }
}
