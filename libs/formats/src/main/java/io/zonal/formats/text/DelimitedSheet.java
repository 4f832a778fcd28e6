package io.zonal.formats.text;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.data.TableBuilder;
import io.zonal.formats.files.Format;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Places;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowEncoder;
import io.zonal.tables.source.Sheet;
import io.zonal.tables.source.StoredRows;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Delimited text. */
public final class DelimitedSheet implements Sheet {
    private final Path file;
    private final long size;
    private final Charset encoding;
    private final Dialect dialect;
    private final Header header;
    private final int[] positions;
    private final char decimalMark;
    private final ThousandsWatch thousands;
    private final List<Notice> earlierWarnings;

    public DelimitedSheet(Path file, Format format, List<Notice> earlierWarnings) throws IOException {
        this.file = file;
        this.size = Files.size(file);
        this.encoding = format.charset();
        this.dialect = Dialect.of(file, format);
        this.header = Header.of(dialect, format);
        this.positions =
                header.positions().stream().mapToInt(position -> position).toArray();
        this.decimalMark = format.decimalMark().orElseGet(dialect::decimalMark);
        this.thousands = new ThousandsWatch(
                positions.length,
                decimalMark,
                format.decimalMark().isPresent() || (decimalMark == '.' && dialect.separator() == ','));
        this.earlierWarnings = earlierWarnings;
    }

    @Override
    public List<String> names() {
        return header.names();
    }

    @Override
    public boolean isNamed() {
        return header.named();
    }

    @Override
    public Places places() {
        return Places.LINES;
    }

    @Override
    public boolean hasRowNames() {
        return header.hasRowNames();
    }

    @Override
    public List<Field> fields() {
        return IntStream.range(0, positions.length)
                .mapToObj(j -> new Field(
                        names().get(j), Field.Type.UNTYPED, dialect.column(positions[j], header.firstDataLine())))
                .toList();
    }

    @Override
    public StoredRows store(RowEncoder encoder) {
        if (encoder.readsNumbers(0)) {
            return Sheet.super.store(encoder);
        }
        TotalsWatch totals = new TotalsWatch();
        StoredRows rows = store(encoder, totals::see);
        totals.check();
        return rows;
    }

    @Override
    public void forEach(Consumer<Row> reader) {
        try {
            read(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void read(Consumer<Row> reader) throws IOException {
        try {
            Fields.forEach(file, encoding, dialect.separator(), fields -> {
                if (fields.line() >= header.firstDataLine()) {
                    reader.accept(new TextRow(fields));
                }
                return true;
            });
        } catch (BadInputException fault) {
            requireWhole();
            throw fault;
        }
        requireWhole();
    }

    private void requireWhole() throws IOException {
        if (Files.size(file) != size) {
            throw new IOException(
                    "it became " + (Files.size(file) < size ? "shorter" : "longer") + " while it was read");
        }
    }

    @Override
    public List<Notice> notices() {
        return Stream.of(earlierWarnings, header.warnings(), thousands.warnings(names()))
                .flatMap(List::stream)
                .toList();
    }

    private final class TextRow implements Row {
        private final Fields fields;
        private final @Nullable String fault;

        TextRow(Fields fields) {
            this.fields = fields;
            this.fault = faultOf(fields);
        }

        private @Nullable String faultOf(Fields line) {
            int end = positions[positions.length - 1] + 1;
            // Separators after the last column are harmless.
            if (line.count() < end || !line.isEmptyFrom(end)) {
                return " has " + line.count() + " cells, but the table has " + end + " columns";
            }
            for (int gap : header.gaps()) {
                if (gap < end && !line.text(gap).isEmpty()) {
                    return " has a value in column " + (gap + 1)
                            + ", which has no name and starts empty; name the columns in a first line";
                }
            }
            return null;
        }

        private int cell(int column) {
            if (fault != null) {
                throw new BadInputException(place() + fault);
            }
            return positions[column];
        }

        @Override
        public String place() {
            return "line " + fields.line();
        }

        @Override
        public boolean isBlank() {
            return fields.isBlank();
        }

        @Override
        public long position() {
            return fields.line();
        }

        @Override
        public boolean isGap(int column) {
            return fields.length(cell(column)) <= Cells.LONGEST_MISSING && Cells.isMissingWord(text(column));
        }

        @Override
        public String text(int column) {
            return fields.text(cell(column));
        }

        @Override
        public double number(int column) {
            double value = fields.number(cell(column), decimalMark);
            if (Math.abs(value) <= TableBuilder.MAX_MAGNITUDE) {
                if (thousands.watches(column)) {
                    thousands.see(column, text(column));
                }
            } else if (!Cells.isMissing(text(column))) {
                throw NumberText.fault(this, names().get(column), text(column), decimalMark);
            }
            return value;
        }
    }
}
