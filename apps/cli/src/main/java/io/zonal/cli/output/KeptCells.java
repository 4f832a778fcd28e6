package io.zonal.cli.output;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.Sheet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** A sheet that remembers some cells of the row that is being read. */
final class KeptCells implements Sheet {

    private Sheet sheet;
    private final List<Integer> columns;
    private List<String> cells = List.of();

    KeptCells(Sheet sheet, List<String> names) {
        this.sheet = sheet;
        this.columns =
                names.stream().map(name -> Names.position(name, sheet.names())).toList();
        columns.stream()
                .map(sheet.fields()::get)
                .filter(field -> field.type() == Field.Type.OTHER)
                .findFirst()
                .ifPresent(field -> {
                    throw new BadInputException(
                            "the column '" + field.name() + "' cannot be kept, as it holds neither numbers nor text");
                });
    }

    /** Returns those of the latest row. They are empty if it is malformed. */
    List<String> cells() {
        return cells;
    }

    @Override
    public void forEach(Consumer<Row> reader) {
        sheet.forEach(row -> {
            try {
                cells = columns.isEmpty()
                        ? List.of()
                        : columns.stream().map(row::text).toList();
            } catch (BadInputException malformed) {
                cells = Collections.nCopies(columns.size(), "");
            }
            reader.accept(row);
        });
    }

    /** Names change no position, so it can stay the one that remembers the cells. */
    @Override
    public Sheet expecting(Collection<String> names) {
        sheet = sheet.expecting(names);
        return this;
    }

    @Override
    public List<Field> fields() {
        return sheet.fields();
    }

    @Override
    public List<String> names() {
        return sheet.names();
    }

    @Override
    public boolean isNamed() {
        return sheet.isNamed();
    }

    @Override
    public List<Notice> notices() {
        return sheet.notices();
    }
}
