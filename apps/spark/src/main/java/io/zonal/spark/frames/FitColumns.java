package io.zonal.spark.frames;

import com.google.common.collect.Maps;
import io.zonal.tables.ColumnSummary.Role;
import io.zonal.tables.reading.ColumnSelection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructField;

/** The fields that a fit reads from a DataFrame, and their roles. */
public record FitColumns(FrameLayout layout, ColumnSelection selection, boolean hasRowNames) {
    /** Takes some typed columns, and a choice among them. The entries of each vector among the predictors have names. */
    public static FitColumns of(List<StructField> columns, ColumnSelection chosen) {
        FrameLayout layout = new FrameLayout();
        List<Integer> origins = new ArrayList<>();
        Set<String> categories = new HashSet<>();
        Function<Attribute, Optional<List<String>>> levelsOf = attribute -> Optional.of(attribute)
                .filter(Attributes::isCategory)
                .map(category -> {
                    categories.add(category.name().get());
                    return Attributes.levels(category);
                });
        for (int j = 0; j < columns.size(); j++) {
            StructField column = columns.get(j);
            String name = column.name();
            boolean isPredictor = chosen.predictors().contains(j);
            if (isPredictor && Schemas.isVector(column)) {
                layout.addEntries(column, levelsOf);
            } else if (isPredictor && Attributes.isCategory(Attributes.of(column))) {
                layout.addLevels(
                        name, column, levelsOf.apply(Attributes.of(column)).orElseThrow());

            } else if (chosen.targets().contains(j)
                    && Schemas.isBoolean(column)
                    && !chosen.categorical().contains(j)) {
                layout.addNumbers(name, column);
            } else if (chosen.categorical().contains(j)
                    || Objects.equals(chosen.tags().get(Role.GROUP), j)) {
                layout.addText(name, column);
            } else {
                layout.add(name, column);
            }
            origins.addAll(Collections.nCopies(layout.cells().size() - origins.size(), j));
        }
        List<String> names = layout.names();
        Function<IntPredicate, Set<Integer>> fields =
                test -> IntStream.range(0, origins.size()).filter(test).boxed().collect(Collectors.toSet());
        return new FitColumns(
                layout,
                new ColumnSelection(
                        chosen.targets().stream().map(origins::indexOf).toList(),
                        fields.apply(k -> chosen.predictors().contains(origins.get(k))),
                        fields.apply(k -> chosen.excluded().contains(origins.get(k))),
                        fields.apply(k -> chosen.insisted().contains(origins.get(k))),
                        fields.apply(k ->
                                chosen.categorical().contains(origins.get(k)) || categories.contains(names.get(k))),
                        fields.apply(k -> chosen.numeric().contains(origins.get(k))),
                        Map.copyOf(Maps.transformValues(chosen.tags(), origins::indexOf)),
                        chosen.codes(),
                        Map.copyOf(Maps.transformValues(chosen.gradients(), origins::indexOf)),
                        chosen.isTargetNamed()),
                false);
    }

    /** Names the entries of each vector among the predictors: as its metadata does, or else x1, x2, ..., unless a name is taken. */
    public static List<StructField> withNamedEntries(
            Dataset<?> frame, List<StructField> columns, ColumnSelection chosen, Jobs jobs) {
        Set<String> taken = columns.stream().map(StructField::name).collect(Collectors.toCollection(HashSet::new));
        List<StructField> named = new ArrayList<>(columns);
        for (int j = 0; j < columns.size(); j++) {
            StructField vector = columns.get(j);
            if (Schemas.isVector(vector) && chosen.predictors().contains(j)) {
                int size = Attributes.size(vector) >= 0
                        ? Attributes.size(vector)
                        : jobs.run(() -> Attributes.sizeInFirstRow(frame, vector));
                List<String> names = Attributes.namesOrNumbers(
                        vector,
                        size,
                        Attributes.prefix(vector, chosen.predictors().size() == 1));
                if (!Collections.disjoint(taken, names) || Set.copyOf(names).size() < size) {
                    names = IntStream.rangeClosed(1, size)
                            .mapToObj(k -> Attributes.prefix(vector, false) + k)
                            .toList();
                }
                taken.addAll(names);
                named.set(j, Attributes.withNames(vector, names));
            }
        }
        return named;
    }
}
