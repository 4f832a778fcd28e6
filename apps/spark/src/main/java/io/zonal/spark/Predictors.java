package io.zonal.spark;

import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.data.Category;
import io.zonal.cli.files.Limits;
import io.zonal.cli.files.Names;
import io.zonal.runner.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Turns columns of a DataFrame into one array of doubles for each row, with NaN for what is missing. */
final class Predictors {

    final List<String> features = new ArrayList<>();
    final List<Category> categories = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();
    private final List<Column> parts = new ArrayList<>();

    private Predictors() {}

    /** Takes numbers and vectors as they are, and codes text, and the columns that are named, by their levels. */
    static Predictors toFit(Dataset<?> frame, List<String> columns, Set<String> categorical) {
        Predictors predictors = new Predictors();
        for (String name : columns) {
            StructField field = field(frame.schema(), name);
            if (isVector(field)) {
                predictors.addVector(name, vectorNames(frame, field, columns.size() == 1 ? "x" : name + "."));
            } else if (isText(field) || categorical.contains(name)) {
                List<String> levels = levels(frame, name, Limits.LEVELS);
                predictors.warnings.add("column '" + name + "' was coded as 0 or 1 for each of its " + levels.size()
                        + " levels, against " + levels.get(0));
                predictors.addCategory(new Category(name, levels));
            } else {
                predictors.addNumber(field);
            }
        }
        return predictors;
    }

    /** Finds a model's predictors by name: each in a column of its own, or among the entries of a vector. */
    static Predictors toApply(Dataset<?> frame, Model model, List<String> inputs) {
        List<String> vectors = Arrays.stream(frame.schema().fields())
                .filter(Predictors::isVector)
                .map(StructField::name)
                .filter(inputs::contains)
                .toList();
        Predictors predictors = new Predictors();
        Map<String, Column> entries = new HashMap<>();
        for (String name : vectors) {
            List<String> names = vectorNames(frame, field(frame.schema(), name), inputs.size() == 1 ? "x" : name + ".");
            if (names.equals(model.features())) {
                predictors.addVector(name, names);
                return predictors;
            }
            IntStream.range(0, names.size())
                    .forEach(j ->
                            entries.put(names.get(j), functions.get(entriesOf(name, names.size()), functions.lit(j))));
        }
        while (predictors.features.size() < model.features().size()) {
            String next = model.features().get(predictors.features.size());
            if (entries.containsKey(next)) {
                predictors.add(next, entries.get(next));
            } else {
                model.categories().stream()
                        .filter(category -> category.features().get(0).equals(next))
                        .findFirst()
                        .ifPresentOrElse(
                                predictors::addCategory, () -> predictors.addNumber(field(frame.schema(), next)));
            }
        }
        return predictors;
    }

    Column array() {
        return functions.concat(parts.toArray(Column[]::new));
    }

    private void add(String feature, Column value) {
        features.add(feature);
        parts.add(functions.array(orNaN(value)));
    }

    private void addNumber(StructField field) {
        add(field.name(), number(field));
    }

    private void addVector(String name, List<String> names) {
        features.addAll(names);
        parts.add(entriesOf(name, names.size()));
    }

    private void addCategory(Category category) {
        categories.add(category);
        Column code = code(category);
        for (int level = 1; level < category.levels().size(); level++) {
            add(category.features().get(level - 1), code.equalTo(level).cast(DataTypes.DoubleType));
        }
    }

    private static Column entriesOf(String vector, int size) {
        return functions
                .when(named(vector).isNull(), functions.array_repeat(functions.lit(Double.NaN), size))
                .otherwise(org.apache.spark.ml.functions.vector_to_array(named(vector), "float64"));
    }

    private static List<String> vectorNames(Dataset<?> frame, StructField field, String prefix) {
        AttributeGroup group = AttributeGroup.fromStructField(field);
        int size = group.size() >= 0
                ? group.size()
                : frame.select(named(field.name())).na().drop().takeAsList(1).stream()
                        .mapToInt(row -> row.<Vector>getAs(0).size())
                        .findFirst()
                        .orElse(0);
        return IntStream.range(0, size)
                .mapToObj(j -> group.attributes().isDefined()
                                && group.getAttr(j).name().isDefined()
                        ? group.getAttr(j).name().get()
                        : prefix + (j + 1))
                .toList();
    }

    /** Returns the sorted values of a column, as text. */
    static List<String> levels(Dataset<?> frame, String name, int most) {
        List<String> levels =
                frame
                        .select(named(name).cast(DataTypes.StringType))
                        .na()
                        .drop()
                        .distinct()
                        .takeAsList(most + 1)
                        .stream()
                        .map(row -> row.getString(0))
                        .sorted()
                        .toList();
        if (levels.size() > most || levels.size() < 2) {
            throw new BadInputException("column '" + name + "' must have from 2 to " + most
                    + " levels; leave it out, or if it should hold numbers, look for a word in it");
        }
        List<String> words =
                levels.stream().filter(level -> Doubles.tryParse(level) == null).toList();
        if (!words.isEmpty() && 2 * words.size() < levels.size()) {
            throw new BadInputException("column '" + name + "' holds numbers, but '" + words.get(0) + "' is none");
        }
        return levels;
    }

    /** Returns the position of a cell among some levels, or null. */
    static Column code(Category category) {
        UDF1<@Nullable String, Integer> find = cell -> cell == null ? -1 : category.indexOf(cell);
        return functions.nullif(
                functions
                        .udf(find, DataTypes.IntegerType)
                        .apply(named(category.column()).cast(DataTypes.StringType)),
                functions.lit(-1));
    }

    static Column number(StructField field) {
        if (!(field.dataType() instanceof NumericType || field.dataType() instanceof BooleanType)) {
            throw new BadInputException("column '" + field.name() + "' must hold numbers, not "
                    + field.dataType().simpleString());
        }
        return named(field.name()).cast(DataTypes.DoubleType);
    }

    static Column orNaN(Column value) {
        return functions.coalesce(value.cast(DataTypes.DoubleType), functions.lit(Double.NaN));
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
    static Column named(String name) {
        return functions.col("`" + name.replace("`", "``") + "`");
    }
}
