package io.zonal.parquet;

import io.zonal.api.BadInputException;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.Sheet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;

/** The rows of Parquet files that have the same columns. Those that their folders give come first. */
final class ParquetSheet implements Sheet {
    private final List<Part> parts;
    private final List<String> partitioned;
    private final List<Field> stored;
    private final List<Field> fields;

    ParquetSheet(List<Part> parts) {
        this.parts = parts;
        this.stored = parts.get(0)
                .read((file, footer) ->
                        footer.columns().stream().map(StoredColumn::field).toList());
        List<String> names = stored.stream().map(Field::name).toList();
        this.partitioned = parts.get(0).partition().keySet().stream()
                .filter(name -> !names.contains(name))
                .toList();
        this.fields = Stream.concat(partitioned.stream().map(this::partitionField), stored.stream())
                .toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw new BadInputException("two columns have the same name");
        }
    }

    private Field partitionField(String name) {
        boolean isNumber = parts.stream()
                .map(part -> part.partition().getOrDefault(name, ""))
                .allMatch(value -> value.isEmpty() || (Cells.looksNumeric(value) && !value.contains(",")));
        return new Field(name, isNumber ? Field.Type.NUMBER : Field.Type.TEXT);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public boolean isNamed() {
        return true;
    }

    @Override
    public boolean hasRowNames() {
        return fields.get(0).name().equals("__index_level_0__");
    }

    @Override
    public void forEach(Consumer<Row> reader) {
        long[] before = new long[1];
        for (Part part : parts) {
            part.read((file, footer) -> {
                List<StoredColumn> columns = inOrder(part, footer);
                for (RowGroup group : footer.groups()) {
                    Cursor row = new Cursor(
                            partitioned.stream()
                                    .map(name -> part.partition().getOrDefault(name, ""))
                                    .toList(),
                            columns.stream()
                                    .map(column -> new ColumnCursor(file, column, group, footer.writer()))
                                    .toList(),
                            before[0]);
                    for (; row.index < group.getNum_rows(); row.index++) {
                        reader.accept(row);
                    }
                    before[0] += group.getNum_rows();
                }
                return footer;
            });
        }
    }

    private List<StoredColumn> inOrder(Part part, Footer footer) {
        Map<Field, StoredColumn> byField = footer.columns().stream()
                .collect(Collectors.toMap(StoredColumn::field, column -> column, (first, second) -> first));
        if (!byField.keySet().equals(Set.copyOf(stored))
                || !part.partition().keySet().equals(parts.get(0).partition().keySet())) {
            throw new BadInputException("its columns, or their types, are not those of "
                    + parts.get(0).name());
        }
        return stored.stream().map(byField::get).toList();
    }

    private final class Cursor implements Row {
        private final List<String> constants;
        private final List<ColumnCursor> columns;
        private final long before;
        private long index;

        Cursor(List<String> constants, List<ColumnCursor> columns, long before) {
            this.constants = constants;
            this.columns = columns;
            this.before = before;
        }

        private boolean isStoredNumber(int column) {
            return column >= constants.size()
                    && columns.get(column - constants.size()).holdsNumbers();
        }

        @Override
        public String place() {
            return "row " + position();
        }

        @Override
        public long position() {
            return before + index + 1;
        }

        /** A column of lists or records is not read, and so has no gaps. */
        @Override
        public boolean isGap(int column) {
            return isStoredNumber(column)
                    ? Double.isNaN(number(column))
                    : fields.get(column).type() != Field.Type.OTHER
                            && text(column).isEmpty();
        }

        @Override
        public double number(int column) {
            return isStoredNumber(column)
                    ? columns.get(column - constants.size()).number(index)
                    : Cells.numberOfText(this, column, fields.get(column).name());
        }

        @Override
        public String text(int column) {
            if (fields.get(column).type() == Field.Type.OTHER) {
                throw fault(fields.get(column).name(), "it holds neither numbers nor text");
            }
            return column < constants.size()
                    ? constants.get(column)
                    : columns.get(column - constants.size()).text(index);
        }

        @Override
        public Optional<Character> decimalMark(int column) {
            return Optional.of('.').filter(point -> isStoredNumber(column));
        }
    }
}
