package io.zonal.tables.source;

import io.zonal.api.BadInputException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Typed columns in memory. */
public final class ArraySheet implements Sheet {
    private final List<Column> columns;

    /** One column: its numbers, or else its text, in which a gap is empty. */
    public static final class Column {
        private final Field field;
        private final int rows;
        private final IntToDoubleFunction numbers;
        private final IntFunction<String> text;

        private Column(Field field, int rows, IntToDoubleFunction numbers, IntFunction<String> text) {
            this.field = field;
            this.rows = rows;
            this.numbers = numbers;
            this.text = text;
        }

        /** Reads numbers where they lie. */
        public static Column viewOfNumbers(String name, int rows, IntToDoubleFunction values) {
            return new Column(
                    new Field(name, Field.Type.NUMBER), rows, values, row -> Cells.textOf(values.applyAsDouble(row)));
        }

        /** Reads any other cells where they lie. They have no spaces around them. */
        public static Column viewOfCells(Field field, int rows, IntFunction<String> cells) {
            return new Column(field, rows, row -> Double.NaN, cells);
        }

        /** Copies numbers. */
        public static Column ofNumbers(String name, double[] values) {
            double[] copy = values.clone();
            return viewOfNumbers(name, copy.length, row -> copy[row]);
        }

        /** Copies text. */
        public static Column ofText(String name, @Nullable String[] values) {
            return ofWords(new Field(name, Field.Type.TEXT), values);
        }

        /** Copies truth values. */
        public static Column ofBooleans(String name, @Nullable Boolean[] values) {
            return ofWords(new Field(name, Field.Type.BOOLEAN), values);
        }

        private static Column ofWords(Field field, @Nullable Object[] values) {
            List<String> cells = Arrays.stream(values)
                    .map(value -> Objects.toString(value, "").strip())
                    .toList();
            return viewOfCells(field, cells.size(), cells::get);
        }

        private boolean isNumeric() {
            return field.type() == Field.Type.NUMBER;
        }
    }

    /** Takes one or more columns of one length, with different names. */
    public ArraySheet(List<Column> columns) {
        if (columns.isEmpty()) {
            throw new BadInputException("there are no columns");
        }
        Column first = columns.get(0);
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.field.name())) {
                throw new BadInputException("two columns are named '" + column.field.name() + "'");
            }
            if (column.rows != first.rows) {
                throw new BadInputException("'" + first.field.name() + "' has " + first.rows + " rows, but '"
                        + column.field.name() + "' has " + column.rows);
            }
        }
        this.columns = columns;
    }

    @Override
    public List<Field> fields() {
        return columns.stream().map(column -> column.field).toList();
    }

    @Override
    public boolean isNamed() {
        return true;
    }

    @Override
    public void forEach(Consumer<Row> reader) {
        for (Cursor cursor = new Cursor(); cursor.row < columns.get(0).rows; cursor.row++) {
            reader.accept(cursor);
        }
    }

    private final class Cursor implements Row {
        private int row;

        @Override
        public String place() {
            return "row " + (row + 1);
        }

        @Override
        public long position() {
            return row + 1L;
        }

        @Override
        public boolean isGap(int position) {
            Column column = columns.get(position);
            return column.isNumeric()
                    ? Double.isNaN(column.numbers.applyAsDouble(row))
                    : column.text.apply(row).isEmpty();
        }

        @Override
        public double number(int position) {
            Column column = columns.get(position);
            return column.isNumeric()
                    ? column.numbers.applyAsDouble(row)
                    : Cells.numberOfText(this, position, column.field.name());
        }

        @Override
        public Optional<Character> decimalMark(int position) {
            return Optional.of('.').filter(point -> columns.get(position).isNumeric());
        }

        @Override
        public String text(int position) {
            return columns.get(position).text.apply(row);
        }
    }
}
