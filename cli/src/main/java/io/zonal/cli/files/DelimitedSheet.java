package io.zonal.cli.files;

import io.zonal.api.BadInputException;
import io.zonal.api.data.TableBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Delimited text. */
final class DelimitedSheet implements Sheet {
    private final Path file;
    private final Dialect dialect;
    private final Header header;
    private final char decimalMark;
    private final ThousandsWatch thousands;

    DelimitedSheet(Path file) throws IOException {
        this.file = file;
        this.dialect = Dialect.of(file);
        this.header = Header.of(dialect);
        this.decimalMark = dialect.decimalMark();
        this.thousands = new ThousandsWatch(header.names().size(), decimalMark, dialect.separator());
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
    public boolean holdsText(int column) {
        return dialect.holdsText(header.positions().get(column), header.firstDataLine());
    }

    @Override
    public OptionalLong rows() {
        return OptionalLong.empty();
    }

    @Override
    public void forEach(Consumer<Row> reader) throws IOException {
        Line.forEach(file, dialect.separator(), line -> {
            if (line.number() >= header.firstDataLine()) {
                reader.accept(new TextRow(line, fault(line)));
            }
            return true;
        });
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(header.warnings().stream(), thousands.warnings(names()).stream())
                .toList();
    }

    private Optional<String> fault(Line line) {
        List<String> cells = line.cells();
        int end = header.positions().get(names().size() - 1) + 1;
        // Separators after the last column are harmless, unless a short line could be a shifted one.
        boolean overhang =
                cells.size() > end && !cells.subList(end, cells.size()).stream().allMatch(String::isEmpty);
        if (cells.size() < end || overhang) {
            return Optional.of(" has " + cells.size() + " cells, but the table has " + end + " columns");
        }
        return header.gaps().stream()
                .filter(position ->
                        position < cells.size() && !cells.get(position).isEmpty())
                .map(position -> " has a value in column " + (position + 1)
                        + ", which has no name and starts empty; name the columns in a first line")
                .findFirst();
    }

    private final class TextRow implements Row {
        private final Line line;
        private final Optional<String> fault;

        TextRow(Line line, Optional<String> fault) {
            this.line = line;
            this.fault = fault;
        }

        @Override
        public String place() {
            return "line " + line.number();
        }

        @Override
        public boolean isBlank() {
            return line.isBlank();
        }

        @Override
        public String text(int column) {
            if (fault.isPresent()) {
                throw new BadInputException(place() + fault.get());
            }
            return line.cells().get(header.positions().get(column));
        }

        @Override
        public double number(int column) {
            String cell = text(column);
            double value = Cells.number(cell, decimalMark);
            if (Math.abs(value) <= TableBuilder.MAX_MAGNITUDE) {
                thousands.see(column, cell);
            } else if (!Cells.isMissing(cell)) {
                throw new BadInputException(
                        place() + ", column '" + names().get(column) + "': " + Cells.fault(cell, decimalMark));
            }
            return value;
        }
    }
}
