package io.zonal.cli.files;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import io.zonal.api.BadInputException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Names of columns or sheets, in messages. */
public final class Names {
    private static final int MOST_LISTED = 30;
    private static final int LONGEST = 60;

    private Names() {}

    static String listed(List<String> names) {
        return names.stream()
                .limit(MOST_LISTED)
                .map(name -> Ascii.truncate(name, LONGEST, "..."))
                .collect(joining(", ", "", names.size() > MOST_LISTED ? ", ..." : ""));
    }

    /** Returns the position of a column, or refuses its name. */
    public static int position(String name, List<String> columns) {
        int position = columns.indexOf(name);
        if (position < 0) {
            throw unknown("column", name, columns);
        }
        return position;
    }

    /** Refuses a name, and suggests the nearest. */
    static BadInputException unknown(String kind, String name, List<String> known) {
        int reach = Math.min(8, 1 + name.length() / 3);
        ToIntFunction<String> distance = other ->
                new LevenshteinDistance(reach).apply(name.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
        String guess = known.stream()
                .filter(other -> distance.applyAsInt(other) >= 0)
                .min(Comparator.comparingInt(distance))
                .map(nearest -> " (did you mean '" + nearest + "'?)")
                .orElse("");
        return new BadInputException(
                "there is no " + kind + " '" + name + "'" + guess + "; the " + kind + "s are " + listed(known));
    }
}
