package io.zonal.tables.reading;

import io.zonal.tables.TrainingData;
import io.zonal.tables.source.RowSource;
import java.util.List;
import java.util.Optional;

/**
 * What {@link TrainingData} holds.
 *
 * @param byTarget the rows, once for each target
 * @param gradients what the gradient columns hold, if there are any
 */
public record TypedTable(List<TypedRows> byTarget, Optional<GradientProducts> gradients) implements TrainingData {
    /** Opens training data, which is always such a table. */
    public static TypedTable of(TrainingData data) {
        return (TypedTable) data;
    }

    /** Reads rows wherever they lie. */
    public static TypedTable read(RowSource source, ColumnSelection selection) {
        return new TypedTable(
                selection.ofEachTarget().stream()
                        .map(each -> new RowReader(source, each).read())
                        .toList(),
                GradientProducts.read(source, selection));
    }

    /** Returns the rows of the first target. */
    public TypedRows first() {
        return byTarget.get(0);
    }
}
