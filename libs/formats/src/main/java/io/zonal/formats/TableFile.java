package io.zonal.formats;

import io.zonal.formats.files.Format;
import io.zonal.tables.Columns;
import io.zonal.tables.Roles;
import io.zonal.tables.TrainingData;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A table in a file: delimited text, an Excel workbook, NumPy arrays or Parquet, gzipped or not. Its first bytes tell its kind,
 * and the rest is guessed unless it is set here. It is immutable; each {@code with} method returns a changed copy.
 *
 * <pre>{@code
 * Model model = zonal.fit(TableFile.of(rows).read(Roles.defaults().withTarget("price"))).model();
 * Predictions predictions = TableFile.of(newRows).apply(model::predict);
 * }</pre>
 *
 * Any fault, the device's too, is a {@link io.zonal.api.BadInputException} that names the file.
 */
public final class TableFile {
    private final Path file;
    private Optional<Path> labels = Optional.empty();
    private Optional<Charset> encoding = Optional.empty();
    private Optional<Character> separator = Optional.empty();
    private Optional<Character> decimalMark = Optional.empty();
    private Optional<Boolean> header = Optional.empty();
    private Optional<Long> linesAbove = Optional.empty();
    private Optional<String> sheet = Optional.empty();

    private TableFile(Path file) {
        this.file = file;
    }

    /** Names a file, a pipe, or a folder of Parquet files. The path {@code -} is standard input. */
    public static TableFile of(Path file) {
        return new TableFile(file);
    }

    private TableFile copy(Consumer<TableFile> change) {
        TableFile copy = new TableFile(file);
        copy.labels = labels;
        copy.encoding = encoding;
        copy.separator = separator;
        copy.decimalMark = decimalMark;
        copy.header = header;
        copy.linesAbove = linesAbove;
        copy.sheet = sheet;
        change.accept(copy);
        return copy;
    }

    /** Sets the encoding of text. By default it is UTF-8, or what a byte-order mark says. */
    public TableFile withEncoding(Charset charset) {
        return copy(table -> table.encoding = Optional.of(charset));
    }

    /** Sets what stands between cells. A space stands for any run of spaces. */
    public TableFile withSeparator(char character) {
        return copy(table -> table.separator = Optional.of(character));
    }

    /** Sets the decimal mark: a point or a comma. */
    public TableFile withDecimalMark(char mark) {
        return copy(table -> table.decimalMark = Optional.of(mark));
    }

    /** Sets whether the first line of the table holds names. */
    public TableFile withHeader(boolean isNamed) {
        return copy(table -> table.header = Optional.of(isNamed));
    }

    /** Sets the number of lines above the table. */
    public TableFile withLinesAbove(long count) {
        return copy(table -> table.linesAbove = Optional.of(count));
    }

    /** Sets the sheet of a workbook. By default it is the first visible one. */
    public TableFile withSheet(String name) {
        return copy(table -> table.sheet = Optional.of(name));
    }

    /** Names a {@code .npy} file that holds the target, where this one is an array of the predictors alone. */
    public TableFile withLabels(Path array) {
        return copy(table -> table.labels = Optional.of(array));
    }

    /** Reads the table for a fit. */
    public TrainingData read(Roles roles) {
        return apply(columns -> TrainingData.of(columns, roles));
    }

    /** Opens the table for a function, which must be done with the columns when it returns. */
    public <T> T apply(Function<Columns, T> reader) {
        return new Source(file, labels, new Format(encoding, separator, decimalMark, header, linesAbove, sheet))
                .read(reader::apply);
    }
}
