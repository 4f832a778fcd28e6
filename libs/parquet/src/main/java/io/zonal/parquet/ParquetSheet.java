package io.zonal.parquet;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.format.RowGroup;

/** The rows of Parquet files that have the same columns. Those that their folders give come first. */
final class ParquetSheet implements Sheet {
    private final List<Part> parts;
    private final List<String> partitioned;
    private final List<StoredColumn> stored;
    private final List<Field> fields;
    private final WriterNotes notes;
    private final List<Notice> notices = new ArrayList<>();

    ParquetSheet(List<Part> given) {
        FileFooter first = given.get(0).read((file, footer) -> footer);
        this.notes = first.notes();
        this.stored = typed(first.columns(), given);
        List<String> names = stored.stream().map(StoredColumn::name).toList();
        List<String> ofFolders = namesOfFolders(given, names);
        this.parts = given.stream().map(part -> part.naming(ofFolders)).toList();
        this.partitioned = parts.get(0).partition().keySet().stream()
                .filter(name -> !names.contains(name))
                .toList();
        this.fields = Stream.concat(
                        partitioned.stream().map(this::partitionField),
                        stored.stream().map(StoredColumn::field))
                .toList();
        if (Set.copyOf(names).size() < names.size()) {
            throw new BadInputException("two columns have the same name");
        }
    }

    /** A column that has only nulls in the first part takes its type from a later one. */
    private static List<StoredColumn> typed(List<StoredColumn> first, List<Part> parts) {
        List<StoredColumn> columns = new ArrayList<>(first);
        for (int k = 1; k < parts.size() && columns.stream().anyMatch(StoredColumn::isUntyped); k++) {
            Map<String, StoredColumn> later = parts.get(k).read((file, footer) -> byName(footer));
            columns.replaceAll(column -> column.isUntyped() ? later.getOrDefault(column.name(), column) : column);
        }
        return columns;
    }

    private static Map<String, StoredColumn> byName(FileFooter footer) {
        return footer.columns().stream()
                .collect(Collectors.toMap(StoredColumn::name, column -> column, (first, second) -> first));
    }

    /** By default pyarrow names a folder by its value alone. The columns are then those of the data frame that the files lack. */
    private List<String> namesOfFolders(List<Part> all, List<String> names) {
        int depth = all.get(0).plainFolders().size();
        if (depth == 0 || all.stream().map(Part::plainFolders).anyMatch(folders -> folders.size() != depth)) {
            return List.of();
        }
        List<String> absent = notes.ofFrame().stream()
                .filter(name -> !names.contains(name) && !all.get(0).partition().containsKey(name))
                .toList();
        // Of several, nothing says in which order they were nested.
        if (depth == 1 && absent.size() == 1) {
            return absent;
        }
        if (absent.isEmpty() && !notes.ofFrame().isEmpty()) {
            return List.of();
        }
        List<String> numbered =
                IntStream.rangeClosed(1, depth).mapToObj(k -> "folder" + k).toList();
        notices.add(new Notice("the names of the subfolders were read as " + Names.quoted(numbered)));
        return numbered;
    }

    @Override
    public List<Notice> notices() {
        return notices;
    }

    private Field partitionField(String name) {
        boolean isNumber = parts.stream()
                .map(part -> part.partition().getOrDefault(name, ""))
                .allMatch(value ->
                        value.isEmpty() || (Cells.looksNumeric(value) && !value.contains(",") && !Cells.isCode(value)));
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
    public boolean holdsRowNames(int column) {
        String name = fields.get(column).name();
        return notes.isIndex(name) || name.startsWith("__index_level_");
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

    private List<StoredColumn> inOrder(Part part, FileFooter footer) {
        Map<String, StoredColumn> byName = byName(footer);
        List<StoredColumn> columns = stored.stream()
                .flatMap(first -> Stream.ofNullable(byName.get(first.name()))
                        .filter(own -> own.isUntyped() || own.type() == first.type()))
                .toList();
        if (columns.size() != stored.size()
                || byName.size() != stored.size()
                || !part.partition().keySet().equals(parts.get(0).partition().keySet())) {
            throw new BadInputException("its columns, or their types, are not those of "
                    + parts.get(0).name());
        }
        return columns;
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
