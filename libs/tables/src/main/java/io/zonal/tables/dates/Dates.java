package io.zonal.tables.dates;

import io.zonal.tables.source.Cells;
import io.zonal.tables.source.ForwardingRow;
import io.zonal.tables.source.Row;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The columns of a table that give dates or times, and their parts, which are read as further columns. */
public final class Dates implements Serializable {
    /** Those of a table without any. */
    public static final Dates NONE = new Dates(List.of());

    private static final long serialVersionUID = 1;

    private final List<DateColumn> columns;
    private final Map<String, Part> byName = new LinkedHashMap<>();

    /** One part of a column. */
    public record Part(DateColumn column, DatePart kind) implements Serializable {}

    /** Takes the columns. */
    public Dates(List<DateColumn> columns) {
        this.columns = List.copyOf(columns);
        columns.forEach(column ->
                column.parts().forEach(kind -> byName.put(kind.nameIn(column.name()), new Part(column, kind))));
    }

    /** Returns the columns. */
    public List<DateColumn> columns() {
        return columns;
    }

    /** Returns the part that a predictor is, if it is one. */
    public Optional<Part> part(String predictor) {
        return Optional.ofNullable(byName.get(predictor));
    }

    /** Returns the name of the table's column that a predictor is read from. */
    public String source(String predictor) {
        return part(predictor).map(part -> part.column().name()).orElse(predictor);
    }

    /** Finds the columns among those of a table. */
    public Reader in(List<String> names) {
        List<Part> parts = List.copyOf(byName.values());
        return new Reader(
                names.size(),
                parts,
                parts.stream().map(part -> names.indexOf(part.column().name())).toList());
    }

    /**
     * Adds the parts to each row of a table, after so many columns of its own.
     *
     * @param sources the position of the column that each comes from
     */
    public record Reader(int width, List<Part> parts, List<Integer> sources) implements Serializable {
        /** Returns where a part stands. */
        public int position(Part part) {
            return width + parts.indexOf(part);
        }

        /** Returns a row with the parts. A date is read when the first of its parts is. */
        public Row appliedTo(Row row) {
            return parts.isEmpty() ? row : new WithParts(row, this);
        }
    }

    private static final class WithParts extends ForwardingRow {
        private final Reader reader;
        private final double[][] bySource;

        WithParts(Row row, Reader reader) {
            super(row);
            this.reader = reader;
            this.bySource = IntStream.range(0, reader.parts.size())
                    .mapToObj(k -> new double[0])
                    .toArray(double[][]::new);
        }

        @Override
        public double number(int column) {
            if (column < reader.width) {
                return super.number(column);
            }
            Part part = reader.parts.get(column - reader.width);
            int own = part.column.parts().indexOf(part.kind);
            int first = column - reader.width - own;
            if (bySource[first].length == 0) {
                bySource[first] = part.column.read(row, reader.sources.get(first));
            }
            return bySource[first][own];
        }

        @Override
        public boolean isGap(int column) {
            return column < reader.width ? super.isGap(column) : Double.isNaN(number(column));
        }

        @Override
        public boolean mayBeCode(int column) {
            return column < reader.width && super.mayBeCode(column);
        }

        @Override
        public String text(int column) {
            if (column < reader.width) {
                return super.text(column);
            }
            return reader.parts.get(column - reader.width).kind == DatePart.WEEKDAY && !isGap(column)
                    ? DatePart.WEEKDAYS.get((int) number(column))
                    : Cells.textOf(number(column));
        }
    }
}
