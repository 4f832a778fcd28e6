package io.zonal.diagnostics.columns;

import io.zonal.tables.coding.Coding;
import java.util.List;
import java.util.stream.Stream;

/**
 * A predictor, or several that are too alike to tell apart.
 *
 * @param members the places in the coding of those that the model may read, the most typical first
 * @param copies those of the others, which were set aside as redundant
 */
public record ColumnSet(List<Integer> members, List<Integer> copies) {

    /** Returns the names of all its columns, in their order. */
    public List<String> names(Coding coding) {
        return Stream.concat(members.stream(), copies.stream())
                .sorted()
                .map(k -> coding.columns().get(k).name())
                .toList();
    }
}
