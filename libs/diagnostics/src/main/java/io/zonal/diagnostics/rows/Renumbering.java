package io.zonal.diagnostics.rows;

import io.zonal.api.data.RowTags;
import io.zonal.api.data.RowTags.Kind;
import io.zonal.tables.coding.CodedTable;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Gives a group to each row by looking up one of its tags. A row whose tag is not listed goes by that tag alone. */
final class Renumbering implements CodedTable.Tagging {

    private static final long serialVersionUID = 1;

    private final Kind source;
    private final double[] known;
    private final int[] groups;

    /** Takes ascending values of the tag, and the group at each position among them. */
    Renumbering(Kind source, double[] known, IntUnaryOperator group) {
        this.source = source;
        this.known = known;
        this.groups = IntStream.range(0, known.length).map(group).toArray();
    }

    @Override
    public RowTags apply(RowTags tags) {
        return tags.with(
                Kind.GROUP,
                Arrays.stream(tags.get(source))
                        .map(value -> {
                            int at = Arrays.binarySearch(known, value);
                            return at >= 0 ? groups[at] : known.length + value;
                        })
                        .toArray());
    }
}
