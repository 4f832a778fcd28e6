package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.TableBuilder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Delimited text. */
final class DelimitedSheet implements Sheet {
    private final Path file;
    private final long size;
    private final Charset encoding;
    private final Dialect dialect;
    private final Header header;
    private final int[] positions;
    private final char decimalMark;
    private final ThousandsWatch thousands;
    private final List<String> earlierWarnings;

    DelimitedSheet(Path file, Format format, List<String> earlierWarnings) throws IOException {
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
                format.decimal != null || (decimalMark == '.' && dialect.separator() == ','));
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
    public boolean hasRowNames() {
        return header.hasRowNames();
    }

    @Override
    public Optional<List<String>> firstCells(int column) {
        return Optional.of(dialect.column(positions[column], header.firstDataLine()));
    }

    @Override
    public void forEach(Consumer<Row> reader) throws IOException {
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
    public List<String> warnings() {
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

        private int position(int column) {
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
        public String text(int column) {
            return fields.text(position(column));
        }

        @Override
        public double number(int column) {
            double value = fields.number(position(column), decimalMark);
            if (Math.abs(value) <= TableBuilder.MAX_MAGNITUDE) {
                if (thousands.watches(column)) {
                    thousands.see(column, text(column));
                }
            } else if (!Cells.isMissing(text(column))) {
                throw new BadInputException(
                        place() + ", column '" + names().get(column) + "': " + Cells.fault(text(column), decimalMark));
            }
            return value;
        }
    }
}
