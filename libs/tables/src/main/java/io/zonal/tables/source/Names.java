package io.zonal.tables.source;

import static java.util.stream.Collectors.joining;

import io.zonal.api.BadInputException;
import io.zonal.api.data.Table;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names of columns, levels or sheets, in messages. */
public final class Names {
    private static final int MOST_LISTED = 30;
    private static final int MOST_COUNTED = 8;
    private static final int LONGEST = 60;

    private Names() {}

    /** Returns x1, x2, ..., y: the names of columns that have none. */
    public static List<String> numbered(int columns) {
        return Stream.concat(Table.numberedFeatures(columns - 1).stream(), Stream.of("y"))
                .toList();
    }

    /** Lists the first names. */
    public static String listed(List<String> names) {
        return first(names.stream().map(Names::shortened).toList(), MOST_LISTED);
    }

    /** Lists the first few names, in quotes. */
    public static String quoted(Collection<String> names) {
        return first(names.stream().map(name -> "'" + shortened(name) + "'").toList(), MOST_COUNTED);
    }

    /** Lists the first few counts that are not 0, each with the column that it was counted in. */
    public static String counted(Map<String, Long> counts) {
        return first(
                counts.entrySet().stream()
                        .filter(count -> count.getValue() > 0)
                        .map(count -> count.getValue() + " in '" + shortened(count.getKey()) + "'")
                        .toList(),
                MOST_COUNTED);
    }

    /** Lists the first few of some phrases. */
    public static String few(List<String> phrases, String between) {
        return phrases.stream()
                .limit(MOST_COUNTED)
                .collect(joining(between, "", phrases.size() > MOST_COUNTED ? between + "..." : ""));
    }

    private static String first(List<String> items, int most) {
        return items.stream().limit(most).collect(joining(", ", "", items.size() > most ? ", ..." : ""));
    }

    private static String shortened(String name) {
        return name.length() > LONGEST ? name.substring(0, LONGEST - 3) + "..." : name;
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
    public static BadInputException unknown(String kind, String name, List<String> known) {
        int reach = Math.min(8, 1 + name.length() / 3);
        ToIntFunction<String> distance = other -> edits(comparable(name), comparable(other));
        String guess = known.stream()
                .filter(other -> distance.applyAsInt(other) <= reach)
                .min(Comparator.comparingInt(distance))
                .map(nearest -> " (did you mean '" + nearest + "'?)")
                .orElse("");
        return new BadInputException("there is no " + kind + " '" + name + "'" + guess + "; the " + kind
                + (kind.endsWith("s") ? "es" : "s") + " are " + listed(known));
    }

    private static String comparable(String name) {
        return shortened(name).toLowerCase(Locale.ROOT);
    }

    /** Levenshtein's distance. This module has no third-party code. */
    private static int edits(String from, String to) {
        int[] above = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 0; i < from.length(); i++) {
            int[] row = new int[above.length];
            row[0] = i + 1;
            for (int j = 0; j < to.length(); j++) {
                int replacing = above[j] + (from.charAt(i) == to.charAt(j) ? 0 : 1);
                row[j + 1] = Math.min(replacing, 1 + Math.min(row[j], above[j + 1]));
            }
            above = row;
        }
        return above[to.length()];
    }
}
