package io.zonal.tables.coding;

import io.zonal.tables.coding.LevelCoding.Slot;
import io.zonal.tables.reading.TypedColumn;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Groups the levels of a column for the estimators: each common one alone, the rare ones together, and the gaps. */
final class LevelPooling {
    /** A loading that rests on fewer rows would only repeat their noise, and the name of such a level could point to a person. */
    static final int FEWEST_ROWS = 3;

    /** Of more levels than this, only the commonest and those with more than one row in this many are inputs. */
    private static final int MOST_INPUTS = 256;

    private LevelPooling() {}

    /** Takes the rows and the observations of each stored code, whose last stands for any other value, the gaps, and the fewest rows that a loading needs. */
    static LevelCoding of(TypedColumn column, long[] counts, double[] observations, long gaps, int fewest) {
        long values = Arrays.stream(counts).sum();
        int count = column.levels().size();
        // Of a column with too many levels, only those are listed that the summary is sure to have kept.
        int[] listed = IntStream.range(0, count)
                .filter(level -> column.kind() == TypedColumn.Kind.BOOLEANS
                        || (observations[level] >= FEWEST_ROWS
                                && (column.listsAll() || counts[level] * TypedColumn.MOST_LEVELS > values + gaps)))
                .toArray();
        int commonest = Arrays.stream(listed)
                .reduce((one, other) -> counts[other] > counts[one] ? other : one)
                .orElse(-1);
        IntPredicate isCommon = level -> counts[level] >= fewest
                && ((column.listsAll() && listed.length <= MOST_INPUTS)
                        || counts[level] * MOST_INPUTS > values + gaps
                        || level == commonest);
        int common = (int) Arrays.stream(listed).filter(isCommon).count();
        long rare = values
                - Arrays.stream(listed)
                        .filter(isCommon)
                        .mapToLong(level -> counts[level])
                        .sum();
        int pool = rare >= fewest ? common : LevelCoding.TYPICAL;

        List<Slot> slots = new ArrayList<>();
        int next = 0;
        for (int level : listed) {
            slots.add(new Slot(
                    isCommon.test(level) ? next++ : counts[level] > 0 ? pool : LevelCoding.TYPICAL, counts[level]));
        }
        long others =
                values - Arrays.stream(listed).mapToLong(level -> counts[level]).sum();
        slots.add(new Slot(others > 0 ? pool : LevelCoding.TYPICAL, others));
        slots.add(new Slot(gaps >= fewest ? Math.max(pool + 1, common) : LevelCoding.TYPICAL, gaps));
        return new LevelCoding(
                column.name(),
                Arrays.stream(listed).mapToObj(column.levels()::get).toList(),
                column.kind() == TypedColumn.Kind.BOOLEANS,
                column.listsAll(),
                slots);
    }

    /** Returns the same column without inputs, and without the names of its levels. */
    static LevelCoding unused(LevelCoding column) {
        List<Slot> slots = column.slots().stream()
                .map(slot -> new Slot(LevelCoding.TYPICAL, slot.rows()))
                .toList();
        if (column.isBoolean()) {
            return new LevelCoding(column.name(), column.levels(), true, true, slots);
        }
        Slot values = new Slot(
                LevelCoding.TYPICAL,
                slots.stream().limit(slots.size() - 1L).mapToLong(Slot::rows).sum());
        return new LevelCoding(column.name(), List.of(), false, false, List.of(values, slots.get(slots.size() - 1)));
    }

    /** Returns whether any level with rows lacks a group of its own. */
    static boolean pools(LevelCoding column) {
        List<Slot> filled = column.slots().subList(0, column.levels().size() + 1).stream()
                .filter(slot -> slot.rows() > 0)
                .toList();
        return column.slots().get(column.levels().size()).rows() > 0
                || filled.stream()
                                .map(Slot::group)
                                .filter(group -> group != LevelCoding.TYPICAL)
                                .distinct()
                                .count()
                        < filled.size();
    }

    /** Returns the same column with a group for each slot that has rows. */
    static LevelCoding unpooled(LevelCoding column) {
        List<Slot> slots = new ArrayList<>();
        int next = 0;
        for (Slot slot : column.slots()) {
            slots.add(new Slot(slot.rows() > 0 ? next++ : LevelCoding.TYPICAL, slot.rows()));
        }
        return new LevelCoding(column.name(), column.levels(), column.isBoolean(), column.listsAll(), slots);
    }
}
