package io.zonal.python;

import io.zonal.tables.Columns;
import io.zonal.tables.source.ArraySheet;
import io.zonal.tables.source.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Columns that are read where they lie, in NumPy's memory. JPype frees that memory with the very buffer that it gave, and a view of
 * a read-only buffer does not keep that one alive. So no view is taken.
 */
public final class BufferedColumns {
    private final int rows;
    private final List<ArraySheet.Column> columns = new ArrayList<>();

    /** Starts without a column. */
    public BufferedColumns(int rows) {
        this.rows = rows;
    }

    /** Adds the doubles of a buffer: the first, and every {@code stride}-th after it. NaN is a gap. */
    public void addNumbers(String name, ByteBuffer buffer, int stride) {
        buffer.order(ByteOrder.nativeOrder());
        columns.add(ArraySheet.Column.viewOfNumbers(name, rows, row -> buffer.getDouble(Double.BYTES * row * stride)));
    }

    /**
     * Adds any other column.
     *
     * @param type the name of a {@link Field.Type}
     * @param levels its different cells, as an array in JSON
     * @param buffer for each row an int: its position among those, or -1 for a gap
     */
    public void addLevels(String name, String type, String levels, ByteBuffer buffer) {
        List<String> cells = new ArrayList<>(List.of(""));
        try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), levels)) {
            json.nextToken();
            while (json.nextToken() == JsonToken.VALUE_STRING) {
                cells.add(json.getString().strip());
            }
        }
        buffer.order(ByteOrder.nativeOrder());
        columns.add(ArraySheet.Column.viewOfCells(
                new Field(name, Field.Type.valueOf(type)),
                rows,
                row -> cells.get(buffer.getInt(Integer.BYTES * row) + 1)));
    }

    int rows() {
        return rows;
    }

    Columns columns() {
        return new ArraySheet(columns);
    }
}
