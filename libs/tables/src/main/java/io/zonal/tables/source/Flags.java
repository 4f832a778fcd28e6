package io.zonal.tables.source;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Truth values, which one program writes as True and False, and another as yes and no, or as 1 and 0. */
public final class Flags {
    /** The class of the rows in which a target that is otherwise ticked was left blank. */
    public static final String BLANK = "(blank)";

    /** Each spelling of true, and that of false which goes with it. */
    private static final Map<String, String> PAIRS =
            Map.of("true", "false", "t", "f", "yes", "no", "y", "n", "1", "0", "1.0", "0.0");

    private static final Set<String> FALSE = Set.copyOf(PAIRS.values());

    /** Beside its two values, a flag may have one such as "unknown". */
    private static final int MOST_LEVELS = 3;

    private Flags() {}

    /** Returns every spelling of a truth value, in lower case. */
    public static List<String> spellings() {
        return Stream.concat(PAIRS.keySet().stream(), FALSE.stream()).sorted().toList();
    }

    /** Returns the truth value of a cell, if it is one. */
    public static Optional<Boolean> of(String cell) {
        String plain = cell.toLowerCase(Locale.ROOT);
        return PAIRS.containsKey(plain)
                ? Optional.of(true)
                : Optional.of(false).filter(any -> FALSE.contains(plain) || plain.equals(BLANK));
    }

    /** Returns whether some different cells are nothing but both values of one or more spellings. N, T and F are not. */
    public static boolean arePairs(List<String> cells) {
        Set<String> plain =
                cells.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
        return 2
                        * PAIRS.entrySet().stream()
                                .filter(pair -> plain.contains(pair.getKey()) && plain.contains(pair.getValue()))
                                .count()
                == plain.size();
    }

    /** Returns whether a cell is what people tick a row with. */
    public static boolean isTick(String cell) {
        return of(cell).orElse(cell.equalsIgnoreCase("x"));
    }

    /** Returns the position of the level with the truth value of a cell, if the levels are those of a flag; otherwise -1. */
    public static int among(List<String> levels, String cell) {
        if (levels.size() > MOST_LEVELS || of(cell).isEmpty()) {
            return -1;
        }
        List<Optional<Boolean>> values = levels.stream().map(Flags::of).toList();
        boolean isFlag = IntStream.range(0, values.size()).allMatch(k -> values.indexOf(values.get(k)) == k);
        return isFlag && (values.size() == 1 || values.contains(of(cell).map(truth -> !truth)))
                ? values.indexOf(of(cell))
                : -1;
    }

    /** Reads a cell of a column that held 0 and 1, in any spelling. */
    public static double number(Row row, int column, String name) {
        return of(row.text(column)).map(truth -> truth ? 1.0 : 0.0).orElseGet(() -> row.boundedNumber(column, name));
    }
}
