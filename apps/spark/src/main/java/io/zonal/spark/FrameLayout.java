package io.zonal.spark;

import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Some columns of a DataFrame, as fields. A vector gives one field for each of its entries. */
final class FrameLayout {
    private final Dataset<?> frame;
    private final List<Column> selected = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final List<FrameRow.Cell> cells = new ArrayList<>();

    FrameLayout(Dataset<?> frame) {
        this.frame = frame;
    }

    /** Adds a column as what it holds. */
    void add(String name) {
        DataType type = field(frame.schema(), name).dataType();
        if (type instanceof NumericType) {
            addNumbers(name);
        } else if (type instanceof StringType) {
            addText(name);
        } else if (type instanceof BooleanType) {
            add(name, Field.Type.BOOLEAN, named(name));
        } else {
            Column onlyGaps = functions.when(named(name).isNotNull(), "present");
            add(name, type instanceof DatetimeType ? Field.Type.DATE : Field.Type.OTHER, onlyGaps);
        }
    }

    void addNumbers(String name) {
        add(name, Field.Type.NUMBER, named(name).cast(DataTypes.DoubleType));
    }

    /** Adds dates and timestamps as seconds, and any other column as what it holds. */
    void addTimes(String name) {
        if (field(frame.schema(), name).dataType() instanceof DatetimeType) {
            add(
                    name,
                    Field.Type.NUMBER,
                    named(name).cast(DataTypes.TimestampType).cast(DataTypes.DoubleType));
        } else {
            add(name);
        }
    }

    void addText(String name) {
        add(name, Field.Type.TEXT, named(name).cast(DataTypes.StringType));
    }

    private void add(String name, Field.Type type, Column column) {
        fields.add(new Field(name, type));
        cells.add(new FrameRow.Cell(name, selected.size(), -1, 0));
        selected.add(column);
    }

    /** Adds the entries of a vector, under the names of its attributes, or else numbered. */
    void addEntries(String vector, boolean isOnlyInput) {
        AttributeGroup group = AttributeGroup.fromStructField(field(frame.schema(), vector));
        int size = group.size() >= 0
                ? group.size()
                : frame.select(named(vector)).na().drop().takeAsList(1).stream()
                        .mapToInt(row -> row.<Vector>getAs(0).size())
                        .findFirst()
                        .orElse(0);
        for (int j = 0; j < size; j++) {
            String name =
                    group.attributes().isDefined() && group.getAttr(j).name().isDefined()
                            ? group.getAttr(j).name().get()
                            : (isOnlyInput ? "x" : vector + ".") + (j + 1);
            fields.add(new Field(name, Field.Type.NUMBER));
            cells.add(new FrameRow.Cell(name, selected.size(), j, size));
        }
        selected.add(named(vector));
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

    static StructField field(StructType schema, String name) {
        return schema.fields()[Names.position(name, List.of(schema.fieldNames()))];
    }

    static boolean isText(StructField field) {
        return field.dataType() instanceof StringType;
    }

    static boolean isVector(StructField field) {
        return field.dataType().equals(SQLDataTypes.VectorType());
    }

    /** Quotes a name, so that a dot in it is no path. */
    private static Column named(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }
}
