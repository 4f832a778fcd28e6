package io.zonal.tables.coding;

import io.zonal.tables.coding.LevelCoding.Slot;
import io.zonal.tables.reading.TypedColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Groups the levels of a column: each common one alone, the rare ones together, and the gaps. */
final class LevelPooling {
    /** A loading that rests on fewer rows would only repeat their noise. */
    static final int FEWEST_ROWS = 3;

    private LevelPooling() {}

    /** Takes the rows of each stored code, whose last stands for any other value, and the gaps. */
    static LevelCoding of(TypedColumn column, long[] counts, long gaps) {
        long values = Arrays.stream(counts).sum();
        // Of a column with too many levels, only those are listed that the summary is sure to have kept.
        IntPredicate isCommon = level -> counts[level] >= FEWEST_ROWS
                && (column.listsAll() || counts[level] * TypedColumn.MOST_LEVELS > values + gaps);
        int[] listed = IntStream.range(0, column.levels().size())
                .filter(level -> column.listsAll() || isCommon.test(level))
                .toArray();
        int common = (int) Arrays.stream(listed).filter(isCommon).count();
        long rare = values
                - Arrays.stream(listed)
                        .filter(isCommon)
                        .mapToLong(level -> counts[level])
                        .sum();
        int pool = rare >= FEWEST_ROWS ? common : LevelCoding.TYPICAL;

        List<Slot> slots = new ArrayList<>();
        int next = 0;
        for (int level : listed) {
            slots.add(new Slot(
                    isCommon.test(level) ? next++ : counts[level] > 0 ? pool : LevelCoding.TYPICAL, counts[level]));
        }
        slots.add(column.listsAll() ? new Slot(LevelCoding.TYPICAL, 0) : new Slot(pool, rare));
        slots.add(new Slot(gaps >= FEWEST_ROWS ? Math.max(pool + 1, common) : LevelCoding.TYPICAL, gaps));
        return new LevelCoding(
                column.name(),
                Arrays.stream(listed).mapToObj(column.levels()::get).toList(),
                column.kind() == TypedColumn.Kind.BOOLEANS,
                column.listsAll(),
                slots);
    }

    /** Returns the same column without inputs. */
    static LevelCoding unused(LevelCoding column) {
        return new LevelCoding(
                column.name(),
                column.levels(),
                column.isBoolean(),
                column.listsAll(),
                column.slots().stream()
                        .map(slot -> new Slot(LevelCoding.TYPICAL, slot.rows()))
                        .toList());
    }

    /** Returns whether a slot holds rows of rare levels. */
    static boolean isRare(LevelCoding column, int slot) {
        long rows = column.slots().get(slot).rows();
        return rows > 0
                && (slot < column.levels().size()
                        ? rows < FEWEST_ROWS
                        : slot == column.levels().size());
    }
}
