package io.zonal.cli.output;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.formats.files.CsvText;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.Sheet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A sheet that remembers some cells of the row that is being read. */
final class KeptCells implements Sheet {

    private final Sheet sheet;
    private final List<Integer> columns;
    private List<String> cells = List.of();
    private long altered;

    KeptCells(Sheet sheet, List<String> names) {
        this.sheet = sheet;
        this.columns =
                names.stream().map(name -> Names.position(name, sheet.names())).toList();
    }

    /** Returns those of the latest row. They are empty if it is malformed. */
    List<String> cells() {
        return cells;
    }

    /** Returns a warning if any cell so far will not be written as it was read. */
    Optional<Notice> alterations() {
        return Optional.of(altered)
                .filter(count -> count > 0)
                .map(count -> new Notice("an apostrophe was put before " + Figures.counted(count, "kept cell")
                        + " that a spreadsheet would run as a formula"));
    }

    @Override
    public void forEach(Consumer<Row> reader) {
        sheet.forEach(row -> {
            try {
                cells = columns.stream().map(row::text).toList();
                altered += cells.stream()
                        .filter(cell -> !CsvText.inert(cell).equals(cell))
                        .count();
            } catch (BadInputException malformed) {
                cells = Collections.nCopies(columns.size(), "");
            }
            reader.accept(row);
        });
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
