package io.zonal.export;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.LevelCoding;
import io.zonal.tables.source.ArraySheet;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Flags;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The ways in which a cell may be written. What each stands for is asked of the coding itself, so an export cannot differ from it. */
final class Spellings {
    private static final List<String> ERRORS = List.of("#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!");

    private Spellings() {}

    /** Returns the marks for a gap among numbers. */
    static List<String> gaps(Coding coding) {
        return Stream.of(Cells.MISSING, ERRORS, coding.codes().codes())
                .flatMap(Collection::stream)
                .map(Ascii::toLowerCase)
                .sorted()
                .distinct()
                .toList();
    }

    /** Returns the words that stand for 0 and 1. */
    static Map<String, Integer> flags() {
        return Flags.spellings().stream()
                .filter(word -> !Cells.looksNumeric(word))
                .collect(ImmutableMap.toImmutableMap(
                        word -> word, word -> Flags.of(word).orElseThrow() ? 1 : 0));
    }

    /** Returns the position of a cell among the levels of a column. Any other value, and then a gap, follow those. */
    static int position(String cell, LevelCoding column, Coding coding) {
        double[] value = new double[1];
        new ArraySheet(List.of(ArraySheet.Column.ofText("", new String[] {cell})))
                .forEach(row -> value[0] = column.read(coding.codes().appliedTo(row), 0));
        return Double.isNaN(value[0]) ? column.levels().size() + 1 : (int) value[0];
    }

    /** SQLite knows the cases of ASCII alone, so other spellings are listed in each. */
    static Step.ReadLevel of(LevelCoding column, Coding coding, Expression.Variable position) {
        int other = column.levels().size();
        Map<String, Integer> exact = new LinkedHashMap<>();
        Map<String, Integer> folded = new LinkedHashMap<>();
        Stream.of(
                        column.levels(),
                        coding.codes().codes(),
                        ERRORS,
                        new TreeSet<>(Cells.MISSING),
                        Flags.spellings(),
                        List.of("x"))
                .flatMap(Collection::stream)
                .flatMap(Spellings::variants)
                .distinct()
                .forEach(cell -> {
                    int found = position(cell, column, coding);
                    if (found != other) {
                        folded.putIfAbsent(Ascii.toLowerCase(cell), found);
                    }
                    exact.put(cell, found);
                });
        // What looks like a decimal stays, as 1.1 and 1.10 may be two levels.
        exact.entrySet()
                .removeIf(cell -> cell.getValue().equals(folded.getOrDefault(Ascii.toLowerCase(cell.getKey()), other))
                        && !cell.getKey().matches("[-\\d]*\\.[-.\\d]*")
                        && (cell.getValue() == other || CharMatcher.ascii().matchesAllOf(cell.getKey())));
        return new Step.ReadLevel(column.name(), exact, folded, other, position);
    }

    private static Stream<String> variants(String cell) {
        if (!cell.matches("-?\\d+(\\.\\d+)?")) {
            return Stream.of(cell, Cells.folded(cell), cell.toUpperCase(Locale.ROOT));
        }
        // A number is the same level with any zeros at its end. SQL and Python drop those, and a workbook knows the
        // usual ones.
        String shortest = cell.contains(".") ? cell.replaceFirst("\\.?0*$", "") : cell;
        return Stream.concat(
                Stream.of(cell, shortest),
                Stream.of("0", "00").map((shortest.contains(".") ? shortest : shortest + ".")::concat));
    }
}
