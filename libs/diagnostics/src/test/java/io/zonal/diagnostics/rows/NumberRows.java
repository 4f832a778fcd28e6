package io.zonal.diagnostics.rows;

import io.zonal.api.Matrix;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.RowTags;
import io.zonal.api.data.Table;
import io.zonal.tables.Missing;
import io.zonal.tables.coding.CodedTable;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.NumberCoding;
import io.zonal.tables.source.Places;
import io.zonal.testkit.TestCore;
import io.zonal.validation.RowSet;
import java.util.List;
import java.util.stream.IntStream;

/** A table of the numbers x1, x2, ..., whose rows know their places. */
record NumberRows(RowSet rows, CodedTable table) {
    static NumberRows of(double[] y, double[]... columns) {
        Coding coding = new Coding(
                Table.numberedFeatures(columns.length).stream()
                        .<ColumnCoding>map(name -> new NumberCoding(name, 1, 0, 0))
                        .toList(),
                Missing.DROP);
        Blocks<RawBlock> blocks = Table.of(Matrix.ofRows(columns).transpose().toArray(), y)
                .blocks(TestCore.get().storage());
        RowTags places = RowTags.none()
                .with(
                        RowTags.Kind.PLACE,
                        IntStream.range(0, y.length).asDoubleStream().toArray());
        return new NumberRows(
                new RowSet(columns, y, places),
                new CodedTable(coding, blocks, y.length, "y", List.of(), List.of(), List.of(), Places.ROWS));
    }
}
