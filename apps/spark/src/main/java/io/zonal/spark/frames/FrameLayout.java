package io.zonal.spark.frames;

import io.zonal.tables.source.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.TimestampType;

/** Some columns of a DataFrame, as fields. A vector gives one field for each of its entries. */
public final class FrameLayout {
    /** A time stamp has the hour of the session's zone. Its offset keeps the order where clocks are put back. */
    private static final String WITH_OFFSET = "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX";

    private final List<Column> selected = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<FrameRow.Cell> cells = new ArrayList<>();

    /** Adds a column as what it holds. */
    void add(String name, StructField column) {
        if (column.dataType() instanceof LongType) {
            add(name, Field.Type.NUMBER, values(column));
        } else if (Schemas.isNumber(column)) {
            addNumbers(name, column);
        } else if (column.dataType() instanceof TimestampType) {
            add(name, Field.Type.DATE, functions.date_format(values(column), WITH_OFFSET));
        } else if (Schemas.isDate(column)) {
            add(name, Field.Type.DATE, values(column).cast(DataTypes.StringType));
        } else if (Schemas.isText(column)) {
            addText(name, column);
        } else if (Schemas.isBoolean(column)) {
            add(name, Field.Type.BOOLEAN, values(column));
        } else {
            Column onlyGaps = functions.when(values(column).isNotNull(), "present");
            add(name, Field.Type.OTHER, onlyGaps);
        }
    }

    void addNumbers(String name, StructField column) {
        add(name, Field.Type.NUMBER, values(column).cast(DataTypes.DoubleType));
    }

    void addText(String name, StructField column) {
        add(name, Field.Type.TEXT, values(column).cast(DataTypes.StringType));
    }

    /** Adds numbers as the levels that they stand for. One without a level stands for itself. */
    void addLevels(String name, StructField column, List<String> levels) {
        addCell(Field.Type.TEXT, new FrameRow.Cell(name, selected.size(), -1, 0, levels, false));
        selected.add(values(column).cast(DataTypes.DoubleType));
    }

    /** Adds the cells of a text file, as they are spelt. */
    public void addUntyped(StructField column, boolean holdsPlainNumbers) {
        addCell(
                holdsPlainNumbers ? Field.Type.NUMBER : Field.Type.UNTYPED,
                new FrameRow.Cell(column.name(), selected.size(), -1, 0, List.of(), true));
        selected.add(values(column));
    }

    /** Adds the entries of a vector, which all have names. For those that are categories, a function gives the levels. */
    void addEntries(StructField vector, Function<Attribute, Optional<List<String>>> levelsOf) {
        List<Attribute> entries = Attributes.entries(vector);
        for (int j = 0; j < entries.size(); j++) {
            Optional<List<String>> levels = levelsOf.apply(entries.get(j));
            addCell(
                    levels.isPresent() ? Field.Type.TEXT : Field.Type.NUMBER,
                    new FrameRow.Cell(
                            entries.get(j).name().get(),
                            selected.size(),
                            j,
                            entries.size(),
                            levels.orElse(List.of()),
                            false));
        }
        selected.add(values(vector));
    }

    private void add(String name, Field.Type type, Column column) {
        addCell(type, new FrameRow.Cell(name, selected.size(), -1, 0, List.of(), false));
        selected.add(column);
    }

    private void addCell(Field.Type type, FrameRow.Cell cell) {
        fields.add(new Field(cell.name(), type));
        cells.add(cell);
    }

    private static Column values(StructField column) {
        return Schemas.column(column.name());
    }

    List<Field> fields() {
        return List.copyOf(fields);
    }

    List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    /** Returns what to select from the DataFrame. */
    Column[] selected() {
        return selected.toArray(Column[]::new);
    }

    /** Returns where each field stands in a row of that selection. */
    List<FrameRow.Cell> cells() {
        return List.copyOf(cells);
    }
}
