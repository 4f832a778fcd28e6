package io.zonal.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.zonal.api.Notice;
import io.zonal.formats.files.CsvText;
import io.zonal.formats.files.RowSink;
import io.zonal.tables.source.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;

/** Writes CSV in which no text is a formula. */
public final class CsvSink implements RowSink {
    private final CsvWriter csv;
    private final List<Field> columns;
    private final int kept;
    private long altered;

    /** Takes the number of columns, from the first, that are copied from the user's table. */
    public CsvSink(Writer out, List<Field> columns, int kept) {
        // A lone empty cell is quoted, as readers skip an empty line.
        CsvWriter.CsvWriterBuilder format = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
        this.csv = (columns.size() == 1 ? format.quoteStrategy(QuoteStrategies.EMPTY) : format).build(out);
        this.columns = columns;
        this.kept = kept;
        // The header waits in the writer's buffer until the first rows follow.
        csv.writeRecord(columns.stream().map(Field::name).map(CsvText::inert).toList());
    }

    @Override
    public void add(List<String> cells) {
        String[] inert = new String[cells.size()];
        for (int j = 0; j < inert.length; j++) {
            inert[j] = columns.get(j).type() == Field.Type.TEXT ? CsvText.inert(cells.get(j)) : cells.get(j);
            altered += j < kept && !inert[j].equals(cells.get(j)) ? 1 : 0;
        }
        csv.writeRecord(inert);
    }

    @Override
    public void finish() {
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a warning if any kept cell was not written as it was read. */
    public Optional<Notice> alterations() {
        return Optional.of(altered)
                .filter(count -> count > 0)
                .map(count -> new Notice("an apostrophe was put before " + Figures.counted(count, "kept cell")
                        + " that a spreadsheet would run as a formula"));
    }
}
