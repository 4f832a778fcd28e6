package io.zonal.tables.source;

import static java.util.stream.Collectors.joining;

import io.zonal.api.data.RowTags;
import java.util.Arrays;

/**
 * How a message points to rows.
 *
 * @param noun what a row's {@linkplain Row#position() position} counts, or nothing if users cannot find a row by it
 */
public record Places(String noun) {

    /** The lines of a file. */
    public static final Places LINES = new Places("line");

    /** The rows of arrays. */
    public static final Places ROWS = new Places("row");

    /** Rows without a number. */
    public static final Places NONE = new Places("");

    private static final int MOST_NAMED = 3;

    /** Returns words such as " (lines 3, 8)" for the first few of some rows, or nothing. */
    public String inBrackets(RowTags rows) {
        double[] positions = rows.get(RowTags.Kind.PLACE);
        return noun.isEmpty() || positions.length == 0
                ? ""
                : Arrays.stream(positions)
                        .sorted()
                        .limit(MOST_NAMED)
                        .mapToObj(Cells::textOf)
                        .collect(joining(
                                ", ",
                                " (" + noun + (positions.length > 1 ? "s " : " "),
                                positions.length > MOST_NAMED ? ", ...)" : ")"));
    }
}
