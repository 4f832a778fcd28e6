package io.zonal.export;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns of a query, each in the first stage at which those that it uses are known. A stage is materialised, as a database would otherwise
 * paste each column into all that use it, and the link would grow without bound.
 */
final class SqlStages {
    private final Map<String, Definition> definitions = new LinkedHashMap<>();

    /** The last stage that uses each. */
    private final Map<String, Integer> lastUses = new HashMap<>();

    /** The names that were used since the last definition. */
    private final Set<String> used = new HashSet<>();

    private record Definition(String sql, int stage) {}

    /** Returns a name, for the next definition. */
    String use(String name) {
        used.add(name);
        return name;
    }

    /** Defines a column from those that were just used; or if none were, from the table, which is {@code t}. */
    String define(String name, String sql) {
        int stage = 1
                + used.stream()
                        .mapToInt(
                                other -> requireNonNull(definitions.get(other)).stage())
                        .max()
                        .orElse(0);
        used.forEach(other -> lastUses.merge(other, stage, Math::max));
        used.clear();
        definitions.put(name, new Definition(sql, stage));
        return name;
    }

    /** Returns the query that selects some results, from the names that were just used. */
    String select(List<String> results, String table, String comment) {
        int stages =
                definitions.values().stream().mapToInt(Definition::stage).max().orElseThrow();
        used.forEach(name -> lastUses.put(name, stages + 1));
        List<String> parts = new ArrayList<>();
        for (int stage = 1; stage <= stages; stage++) {
            List<String> columns = new ArrayList<>();
            List<String> carried = new ArrayList<>();
            for (Map.Entry<String, Definition> column : definitions.entrySet()) {
                if (column.getValue().stage() == stage) {
                    columns.add(column.getValue().sql() + " AS " + column.getKey());
                } else if (column.getValue().stage() < stage && lastUses.getOrDefault(column.getKey(), 0) > stage) {
                    carried.add(column.getKey());
                }
            }
            if (!carried.isEmpty()) {
                columns.add(String.join(", ", carried));
            }
            parts.add(name(stage) + " AS MATERIALIZED (\n  SELECT\n    " + String.join(",\n    ", columns) + "\n  FROM "
                    + (stage == 1 ? table + " AS t" : name(stage - 1)) + "\n)");
        }
        return "WITH\n" + comment + String.join(",\n", parts) + "\nSELECT\n  " + String.join(",\n  ", results)
                + "\nFROM " + name(stages) + "\n";
    }

    private static String name(int stage) {
        return "zonal_stage_" + stage;
    }
}
