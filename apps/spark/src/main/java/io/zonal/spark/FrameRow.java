package io.zonal.spark;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Row;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.ml.linalg.Vector;
import org.jspecify.annotations.Nullable;

/** A row of a DataFrame, whose values are doubles, strings, booleans or vectors. */
record FrameRow(org.apache.spark.sql.Row values, List<Cell> cells, long position) implements Row {

    /** Takes a row whose order does not matter. */
    FrameRow(org.apache.spark.sql.Row values, List<Cell> cells) {
        this(values, cells, 0);
    }

    /** Where a field stands: at a position, and if that holds a vector of some size, at an entry of it; otherwise -1. */
    record Cell(String name, int position, int entry, int size) implements Serializable {}

    @Override
    public String place() {
        return "a row";
    }

    private @Nullable Object value(int column) {
        Cell cell = cells.get(column);
        Object value = values.get(cell.position());
        if (!(value instanceof Vector vector)) {
            return value;
        }
        if (vector.size() != cell.size()) {
            throw new BadInputException("a row has a vector of " + vector.size() + " predictors, not " + cell.size());
        }
        return vector.apply(cell.entry());
    }

    @Override
    public boolean isGap(int column) {
        return text(column).isEmpty();
    }

    @Override
    public double number(int column) {
        return value(column) instanceof Double number
                ? number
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
        return Optional.of('.').filter(point -> value(column) instanceof Double);
    }
}
