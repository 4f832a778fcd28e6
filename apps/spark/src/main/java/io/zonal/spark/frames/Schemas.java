package io.zonal.spark.frames;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds columns as Spark does, under {@code spark.sql.caseSensitive}, and checks their types. */
public final class Schemas {
    private Schemas() {}

    public static boolean areSameName(String first, String second) {
        return SQLConf.get().caseSensitiveAnalysis() ? first.equals(second) : first.equalsIgnoreCase(second);
    }

    public static Optional<StructField> find(StructType schema, String name) {
        List<StructField> found = matches(schema, name);
        if (found.size() > 1) {
            throw new BadInputException("the name '" + name + "' fits several columns: "
                    + Names.quoted(found.stream().map(StructField::name).toList()));
        }
        return found.stream().findFirst();
    }

    public static boolean has(StructType schema, String name) {
        return !matches(schema, name).isEmpty();
    }

    private static List<StructField> matches(StructType schema, String name) {
        return Arrays.stream(schema.fields())
                .filter(field -> areSameName(field.name(), name))
                .toList();
    }

    public static StructField field(StructType schema, String name) {
        return find(schema, name).orElseThrow(() -> Names.unknown("column", name, List.of(schema.fieldNames())));
    }

    /** Returns a column, if its type is one that can hold what is described. */
    public static StructField require(StructField field, Predicate<StructField> fits, String description) {
        if (!fits.test(field)) {
            throw new BadInputException("column '" + field.name() + "' must hold " + description + ", not "
                    + (isVector(field) ? "vectors" : field.dataType().simpleString()));
        }
        return field;
    }

    public static boolean isNumber(StructField field) {
        return field.dataType() instanceof NumericType;
    }

    public static boolean isBoolean(StructField field) {
        return field.dataType() instanceof BooleanType;
    }

    public static boolean isText(StructField field) {
        return field.dataType() instanceof StringType;
    }

    public static boolean isDate(StructField field) {
        return field.dataType() instanceof DatetimeType;
    }

    public static boolean isVector(StructField field) {
        return field.dataType().equals(SQLDataTypes.VectorType());
    }

    /** Returns whether it holds numbers, booleans or text. */
    public static boolean isPlain(StructField field) {
        return isNumber(field) || isBoolean(field) || isText(field);
    }

    /** Quotes a name, so that a dot in it is no path. */
    public static Column column(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }
}
