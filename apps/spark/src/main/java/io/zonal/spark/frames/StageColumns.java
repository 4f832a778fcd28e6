package io.zonal.spark.frames;

import io.zonal.api.BadInputException;
import io.zonal.tables.Roles;
import io.zonal.tables.reading.ColumnSelection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The columns that an estimator's parameters name, checked against a schema.
 *
 * @param others those that describe the rows, such as the group and the weight, as far as they are given
 */
public record StageColumns(
        List<StructField> inputs, StructField labels, Label label, List<StructField> others, Roles roles) {
    /** As in Spark's own classifiers, the numbers of the classes must stay small. */
    private static final Pattern CLASS_INDEX = Pattern.compile("\\d{1,4}");

    public static boolean isAtomic(StructField column) {
        return Schemas.isPlain(column) || Schemas.isDate(column);
    }

    private List<StructField> all() {
        return Stream.of(inputs, List.of(labels), others)
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Each input without another role is a predictor, but text may still be set aside, as a file's would. */
    private ColumnSelection selection() {
        List<StructField> all = all();
        ColumnSelection chosen =
                ColumnSelection.of(roles, all.stream().map(StructField::name).toList());
        return new ColumnSelection(
                chosen.targets(),
                chosen.predictors(),
                chosen.excluded(),
                chosen.predictors().stream()
                        .filter(j -> !Schemas.isText(all.get(j)))
                        .collect(Collectors.toSet()),
                label instanceof Label.Indexed ? Set.copyOf(chosen.targets()) : Set.of(),
                label instanceof Label.Numeric ? Set.copyOf(chosen.targets()) : Set.of(),
                chosen.tags(),
                chosen.codes(),
                chosen.gradients(),
                true);
    }

    /** Returns the same with two classes, if the labels are numbers or booleans that are all 0 or 1. */
    public StageColumns withClassesIfBinary(Dataset<?> frame, Jobs jobs) {
        Column values = functions.nanvl(Schemas.column(labels.name()).cast(DataTypes.DoubleType), functions.lit(null));
        return label instanceof Label.Numeric
                        && jobs.run(() -> frame.where(functions.not(values.isin(0.0, 1.0)))
                                .isEmpty())
                ? new StageColumns(inputs, labels, Label.of(labels, true), others, roles)
                : this;
    }

    /** Returns the same with a name for each entry of a vector. */
    public StageColumns withNamedEntries(Dataset<?> frame, Jobs jobs) {
        List<StructField> all = all();
        List<StructField> named = FitColumns.withNamedEntries(frame, all, selection(), jobs);
        return new StageColumns(
                inputs.stream().map(input -> named.get(all.indexOf(input))).toList(), labels, label, others, roles);
    }

    public FrameSource source(Dataset<?> frame, Jobs jobs) {
        // Numbered classes are spelt as whole numbers, whatever their type.
        Dataset<?> spelt = label instanceof Label.Indexed
                ? frame.withColumn(labels.name(), asClassIndex(Schemas.column(labels.name())))
                : frame;
        return new FrameSource(spelt, FitColumns.of(all(), selection()), jobs);
    }

    private static Column asClassIndex(Column labels) {
        Column text = functions
                .nanvl(labels.cast(DataTypes.DoubleType), functions.lit(null))
                .cast(DataTypes.StringType);
        return functions.regexp_replace(text, "\\.0$", "");
    }

    /** Returns what a model has to remember: the inputs, and last the label. It takes the classes that the rows hold. */
    public StructType trainingSchema(List<String> classes) {
        StructField last = label instanceof Label.Indexed indexed
                ? counted(indexed, classes).withName(labels.name()).toStructField()
                : labels;
        return new StructType(Stream.concat(inputs.stream(), Stream.of(last)).toArray(StructField[]::new));
    }

    private Attribute counted(Label.Indexed indexed, List<String> classes) {
        Optional<Integer> declared = indexed.classCount();
        for (String name : classes) {
            if (!CLASS_INDEX.matcher(name).matches() || Integer.parseInt(name) >= declared.orElse(Integer.MAX_VALUE)) {
                throw new BadInputException("the classes in '" + labels.name() + "' must be numbered 0, 1, ..., "
                        + declared.map(count -> count - 1).orElse(9999) + ", as StringIndexer does it, but one is "
                        + name);
            }
        }
        return declared.isPresent()
                ? indexed.attribute()
                : NominalAttribute.defaultAttr()
                        .withNumValues(1
                                + classes.stream()
                                        .mapToInt(Integer::parseInt)
                                        .max()
                                        .orElse(0));
    }
}
