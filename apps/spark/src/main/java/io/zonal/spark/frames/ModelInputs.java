package io.zonal.spark.frames;

import io.zonal.api.BadInputException;
import io.zonal.model.FittedModel;
import io.zonal.tables.coding.ColumnCoding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.coding.OffsetCoding;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds a model's predictors in a schema: among the entries of the input vectors, or in columns of their own. */
public final class ModelInputs {
    private final FittedModel model;
    private final StructType schema;
    private final List<String> inputs;

    /** The inputs of the fit. A wrapped model has none, and a stage of format 1 does not say. */
    private final Optional<List<StructField>> trained;

    private final FrameLayout layout = new FrameLayout();
    private final Set<String> categories;
    private final Map<String, List<String>> trainedLevels = new HashMap<>();
    private final boolean isCoded;

    /** Takes a way to the size of a vector that neither the schema nor the fit knows. */
    public ModelInputs(
            StageModel stage,
            StructType schema,
            List<String> inputs,
            Optional<List<StructField>> trained,
            ToIntFunction<StructField> sizeOf) {
        this.model = stage.fitted;
        this.schema = schema;
        this.inputs = inputs;
        this.trained = trained;
        this.categories = model.coding().columns().stream()
                .filter(LevelCoding.class::isInstance)
                .map(ColumnCoding::name)
                .collect(Collectors.toSet());
        for (StructField input : trained.orElse(List.of())) {
            (Schemas.isVector(input) ? Attributes.entries(input) : List.of(Attributes.of(input)))
                    .stream()
                            .filter(Attributes::isCategory)
                            .forEach(category ->
                                    trainedLevels.put(category.name().get(), Attributes.levels(category)));
        }
        IntStream.range(0, inputs.size())
                .forEach(k -> Schemas.find(schema, inputs.get(k))
                        .filter(Schemas::isVector)
                        .flatMap(vector -> named(vector, trainedAs(k), sizeOf))
                        .ifPresent(vector -> layout.addEntries(
                                vector, entry -> levelsOf(entry.name().get(), entry))));
        Set<String> entries = Set.copyOf(layout.names());
        this.isCoded = model.coding().columns().stream()
                        .anyMatch(column -> column instanceof LevelCoding levels
                                && levels.category().isPresent())
                && model.coding().columns().stream().noneMatch(OffsetCoding.class::isInstance)
                && entries.containsAll(model.coding().features());
        if (!isCoded) {
            model.usedColumns().stream().filter(name -> !entries.contains(name)).forEach(this::addColumn);
        }
    }

    FrameLayout layout() {
        return layout;
    }

    /** Returns whether the fields are the model's features, with its categories coded already, and not its columns. */
    boolean isCoded() {
        return isCoded;
    }

    /** Returns the column of the fit that an input stands for: that of its name, or else that in its place. */
    private Optional<StructField> trainedAs(int input) {
        List<StructField> columns = trained.orElse(List.of());
        return columns.stream()
                .filter(column -> Schemas.areSameName(column.name(), inputs.get(input)))
                .findFirst()
                .or(() -> columns.size() == inputs.size() ? Optional.of(columns.get(input)) : Optional.empty());
    }

    /** Names a vector's entries. It goes by position, as Spark's models do, unless it shares a name with the fit's. */
    private Optional<StructField> named(
            StructField vector, Optional<StructField> inFit, ToIntFunction<StructField> sizeOf) {
        List<String> own = Attributes.names(vector);
        int size = Attributes.size(vector);
        List<String> expected =
                inFit.filter(Schemas::isVector).map(Attributes::names).orElse(List.of());
        if (!expected.isEmpty() && Collections.disjoint(Set.copyOf(own), expected)) {
            if (size >= 0 && size != expected.size()) {
                throw new BadInputException("the vectors in '" + vector.name() + "' have " + size
                        + " entries, but those of the fit had " + expected.size());
            }
            return Optional.of(Attributes.withNames(vector, expected));
        }
        if (own.isEmpty()
                && trained.isPresent()
                && model.usedColumns().stream().allMatch(name -> Schemas.has(schema, name))) {
            return Optional.empty();
        }
        String prefix = Attributes.prefix(vector, inputs.size() == 1);
        return Optional.of(Attributes.withNames(
                vector, Attributes.namesOrNumbers(vector, size >= 0 ? size : sizeOf.applyAsInt(vector), prefix)));
    }

    private Optional<List<String>> levelsOf(String name, Attribute attribute) {
        return Optional.of(Attributes.levels(attribute))
                .filter(levels -> !levels.isEmpty())
                .or(() -> Optional.ofNullable(trainedLevels.get(name)))
                .filter(any -> categories.contains(name));
    }

    private void addColumn(String name) {
        Optional<Integer> input = inputWhere(column -> column.name().equals(name));
        if (input.isEmpty() && !Schemas.has(schema, name)) {
            inputWhere(column ->
                            Schemas.isVector(column) && Attributes.names(column).contains(name))
                    .ifPresent(
                            k -> Schemas.require(Schemas.field(schema, inputs.get(k)), Schemas::isVector, "vectors"));
        }
        StructField column = Schemas.field(schema, input.map(inputs::get).orElse(name));
        if (model.coding().dates().columns().stream()
                .anyMatch(dates -> dates.name().equals(name))) {
            layout.add(
                    name,
                    Schemas.require(
                            column, field -> Schemas.isPlain(field) || Schemas.isDate(field), "dates or times"));
        } else if (categories.contains(name)) {
            Schemas.require(column, field -> Schemas.isPlain(field) || Schemas.isDate(field), "levels");
            levelsOf(name, Attributes.of(column))
                    .filter(any -> Schemas.isNumber(column))
                    .ifPresentOrElse(
                            levels -> layout.addLevels(name, column, levels), () -> layout.addText(name, column));
        } else {
            // Numbers may be spelt as text, such as $1,200, unless the fit had them as numbers other than a flag.
            boolean takesText =
                    input.flatMap(this::trainedAs).map(Schemas::isText).orElse(true)
                            || model.coding()
                                    .mayBeFlag(model.coding().columns().stream()
                                            .map(ColumnCoding::name)
                                            .toList()
                                            .indexOf(name));
            layout.add(
                    name,
                    Schemas.require(
                            column,
                            field -> Schemas.isPlain(field) && (takesText || !Schemas.isText(field)),
                            "numbers"));
        }
    }

    private Optional<Integer> inputWhere(Predicate<StructField> inFit) {
        return IntStream.range(0, inputs.size())
                .filter(k -> trainedAs(k).filter(inFit).isPresent())
                .boxed()
                .findFirst();
    }
}
