package io.zonal.parquet;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import java.nio.channels.FileChannel;
import java.util.concurrent.Callable;
import org.apache.parquet.VersionParser;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** The cells of one column in one row group. It decodes a run of them at a time, and none before one is asked for. */
final class ColumnCursor {
    private static final int RUN = 256;

    private final StoredColumn column;
    private final Callable<ColumnReader> opening;
    private final long rows;
    private final double[] numbers;
    private final String[] texts;
    private @Nullable ColumnReader reader;
    private long decoded;

    ColumnCursor(FileChannel file, StoredColumn column, RowGroup group, String writer) {
        this.column = column;
        this.rows = group.getNum_rows();
        this.numbers = new double[column.type() == Field.Type.NUMBER ? RUN : 0];
        this.texts = new String[column.isExactAsDouble() ? 0 : RUN];
        this.opening = () -> new ColumnReaderImpl(
                column.descriptor(),
                new Pages(file, column.chunkIn(group)),
                new PrimitiveConverter() {},
                version(writer));
    }

    /** The decoders allow for the faults of some old writers. */
    private static @Nullable ParsedVersion version(String writer) {
        try {
            return VersionParser.parse(writer);
        } catch (VersionParser.VersionParseException unknown) {
            return null;
        }
    }

    boolean holdsNumbers() {
        return numbers.length > 0;
    }

    /** Rows must be asked for in order. A null is NaN. */
    double number(long row) {
        return numbers[reach(row)];
    }

    /** Rows must be asked for in order. A null is empty. */
    String text(long row) {
        return texts.length == 0 ? Cells.textOf(number(row)) : texts[reach(row)];
    }

    private int reach(long row) {
        while (row >= decoded) {
            decoded += Damage.caught("the column " + Cells.quoted(column.name()), this::decodeRun);
        }
        return (int) (row % RUN);
    }

    private int decodeRun() throws Exception {
        ColumnReader values = reader == null ? opening.call() : reader;
        reader = values;
        int defined = values.getDescriptor().getMaxDefinitionLevel();
        int count = (int) Math.min(RUN, rows - decoded);
        for (int k = 0; k < count; k++) {
            boolean isNull = values.getCurrentDefinitionLevel() < defined;
            if (numbers.length > 0) {
                numbers[k] = isNull ? Double.NaN : column.number(values);
            }
            if (texts.length > 0) {
                texts[k] = isNull ? "" : column.text(values);
            }
            values.consume();
        }
        return count;
    }
}
