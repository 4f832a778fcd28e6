package io.zonal.spark.frames;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Row;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.ml.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** A row of a DataFrame, whose values are doubles, longs, strings, booleans or vectors. */
record FrameRow(org.apache.spark.sql.Row values, List<Cell> cells, long position) implements Row {

    /** Takes a row whose order does not matter. */
    FrameRow(org.apache.spark.sql.Row values, List<Cell> cells) {
        this(values, cells, 0);
    }

    /**
     * Where a field stands.
     *
     * @param entry its place in the vector of this {@code size} at the position, or -1 if that holds none
     * @param levels what the numbers 0, 1, ... stand for
     * @param isUntyped whether it comes from a text file, where a gap may be spelt NA
     */
    record Cell(String name, int position, int entry, int size, List<String> levels, boolean isUntyped)
            implements Serializable {}

    /** Returns whether a vector has another size than its fields need. */
    boolean hasWrongSize() {
        return cells.stream()
                .anyMatch(cell -> values.get(cell.position()) instanceof Vector vector && vector.size() != cell.size());
    }

    @Override
    public String place() {
        return "a row";
    }

    private @Nullable Object value(int column) {
        Cell cell = cells.get(column);
        Object value = values.get(cell.position());
        if (value instanceof Vector vector) {
            if (vector.size() != cell.size()) {
                throw new BadInputException(
                        "a row has a vector of " + vector.size() + " predictors, not " + cell.size());
            }
            value = vector.apply(cell.entry());
        }
        return value instanceof Double index
                        && index >= 0
                        && index < cell.levels().size()
                        && index == Math.rint(index)
                ? cell.levels().get(index.intValue())
                : value;
    }

    @Override
    public boolean isGap(int column) {
        return cells.get(column).isUntyped()
                ? Cells.isMissingWord(text(column))
                : text(column).isEmpty();
    }

    @Override
    public double number(int column) {
        return value(column) instanceof Number number
                ? number.doubleValue()
                : Cells.numberOfText(this, column, cells.get(column).name());
    }

    @Override
    public String text(int column) {
        Object value = value(column);
        return value instanceof Double number
                ? Cells.textOf(number)
                : Objects.toString(value, "").strip();
    }

    @Override
    public Optional<Character> decimalMark(int column) {
        return Optional.of('.').filter(point -> value(column) instanceof Number);
    }
}
