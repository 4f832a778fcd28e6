package io.zonal.formats.text;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.api.data.TableBuilder;
import io.zonal.formats.files.Format;
import io.zonal.tables.source.Cells;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Places;
import io.zonal.tables.source.Row;
import io.zonal.tables.source.RowEncoder;
import io.zonal.tables.source.Sheet;
import io.zonal.tables.source.StoredRows;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Delimited text. */
public final class DelimitedSheet implements Sheet {
    private final Path file;
    private final long size;

    private final Dialect dialect;
    private final Header header;
    private final int[] positions;
    private final Format format;
    private final IntPredicate hasPoint;
    private final List<Field> fields;
    private final DecimalMarks marks;
    private final char[] readWith;
    private final ThousandsWatch thousands;
    private final List<Notice> earlierWarnings;

    /** What the latest pass met. */
    private final Map<String, Long> errors = new LinkedHashMap<>();

    private boolean isForFit;
    private List<Notice> ofFooter = List.of();
    private OptionalLong totalLine = OptionalLong.empty();

    /** Judges a file by its first lines. It takes the positions at which the decimal mark is known to be a point. */
    public DelimitedSheet(Path file, Format format, IntPredicate hasPoint, List<Notice> earlierWarnings)
            throws IOException {
        this(file, Files.size(file), format, Dialect.of(file, format), hasPoint, earlierWarnings);
    }

    private DelimitedSheet(
            Path file, long size, Format format, Dialect dialect, IntPredicate hasPoint, List<Notice> earlierWarnings) {
        this.hasPoint = hasPoint;
        this.file = file;
        this.size = size;
        this.format = format;
        this.dialect = dialect;
        this.header = Header.of(dialect, format);
        this.positions =
                header.positions().stream().mapToInt(position -> position).toArray();
        List<List<String>> columns = Arrays.stream(positions)
                .mapToObj(position -> dialect.column(position, header.firstDataLine()))
                .toList();
        this.marks = DecimalMarks.of(columns, dialect.separator(), format.decimalMark())
                .withPointIn(j -> hasPoint.test(positions[j]));
        this.fields = IntStream.range(0, positions.length)
                .mapToObj(j -> new Field(
                        header.names().get(j),
                        Field.Type.UNTYPED,
                        columns.get(j),
                        marks.byColumn().get(j).orElse(marks.usual())))
                .toList();
        // The numbers of a workbook say nothing about its text.
        boolean isCertain = format.decimalMark().isPresent()
                || (format.sheet().isEmpty()
                        && (marks.isKnown() || (marks.usual() == '.' && dialect.separator() == ',')));
        this.thousands =
                new ThousandsWatch(positions.length, marks.usual(), j -> isCertain || hasPoint.test(positions[j]));
        this.readWith = new char[positions.length];
        IntStream.range(0, readWith.length)
                .forEach(j -> readWith[j] = fields.get(j).decimalMark());
        this.earlierWarnings = earlierWarnings;
    }

    @Override
    public Sheet expecting(Collection<String> names) {
        boolean holdsThem = !header.named()
                && format.header().isEmpty()
                && !names.isEmpty()
                && fields.stream()
                        .flatMap(field -> field.firstCells().stream().limit(1))
                        .collect(Collectors.toSet())
                        .containsAll(names);
        return holdsThem
                ? new DelimitedSheet(file, size, format.withNames(), dialect, hasPoint, earlierWarnings)
                : this;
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
    public boolean holdsRowNames(int column) {
        return column == 0 && header.hasRowNames();
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public <A extends Serializable> A accumulate(Pass<A> pass) {
        isForFit = true;
        return Sheet.super.accumulate(pass);
    }

    @Override
    public StoredRows store(RowEncoder encoder) {
        isForFit = true;
        SumWatch sums = new SumWatch(encoder);
        StoredRows rows = Sheet.super.store(sums);
        if (totalLine.isPresent() || sums.total().isEmpty()) {
            return rows;
        }
        totalLine = sums.total();
        return Sheet.super.store(encoder);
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
        errors.clear();
        Footer footer = new Footer(isForFit, line -> reader.accept(new TextRow(line, false)));
        try {
            Fields.forEach(file, format.charset(), dialect.separator(), line -> {
                if (line.line() >= header.firstDataLine() && line.line() != totalLine.orElse(0)) {
                    footer.add(line);
                }
                return true;
            });
            if (!isForFit) {
                footer.handOver(line -> reader.accept(new TextRow(line, true)), positions[positions.length - 1] + 1);
            }
            ofFooter = footer.notices();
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
        List<Notice> notices = new ArrayList<>(earlierWarnings);
        notices.addAll(header.warnings());
        notices.addAll(ofFooter);
        totalLine.ifPresent(line ->
                notices.add(new Notice("line " + line + " holds the sums of the rows above it, so it was left out")));
        notices.addAll(thousands.warnings(names()));
        if (!errors.isEmpty()) {
            notices.add(new Notice(
                    "a spreadsheet's errors, such as #DIV/0!, were read as gaps (" + Names.counted(errors) + ")"));
        }
        return notices;
    }

    private final class TextRow implements Row {
        private final Fields fields;
        private final boolean isSummary;
        private final @Nullable String fault;

        TextRow(Fields fields, boolean isSummary) {
            this.isSummary = isSummary;
            this.fields = fields;
            this.fault = faultOf(fields);
            for (int j = 0; fault == null && fields.mayHaveError() && j < positions.length; j++) {
                if (Cells.isSpreadsheetError(fields.text(positions[j]))) {
                    errors.merge(names().get(j), 1L, Long::sum);
                }
            }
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
        public boolean isSummary() {
            return isSummary;
        }

        @Override
        public boolean mayBeCode(int column) {
            return fields.hasLeadingZero(cell(column));
        }

        @Override
        public long position() {
            return fields.line();
        }

        @Override
        public boolean isGap(int column) {
            return (fields.length(cell(column)) <= Cells.LONGEST_MISSING || fields.mayHaveError())
                    && Cells.isMissingWord(text(column));
        }

        @Override
        public Optional<Character> decimalMark(int column) {
            return marks.byColumn().get(column);
        }

        @Override
        public String text(int column) {
            return fields.text(cell(column));
        }

        @Override
        public double number(int column) {
            double value = fields.number(cell(column), readWith[column]);
            if (Math.abs(value) <= TableBuilder.MAX_MAGNITUDE) {
                if (thousands.watches(column)) {
                    thousands.see(column, text(column));
                }
            } else if (!Cells.isMissing(text(column))) {
                throw NumberText.fault(this, names().get(column), text(column), readWith[column]);
            }
            return value;
        }
    }
}
