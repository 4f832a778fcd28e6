package io.zonal.cli.files;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.zonal.api.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * One record of a delimited file.
 *
 * @param number the line on which it starts, from 1
 * @param cells its cells, without the spaces around them
 */
record Line(long number, List<String> cells) {
    /** Hands a file's records, but not its empty lines, to a reader, until it returns false. A space stands for any run. */
    static void forEach(Path file, char separator, Predicate<Line> reader) throws IOException {
        try (CsvReader<CsvRecord> records = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .trimWhitespacesAroundQuotes(separator != ' ' && separator != '\t')
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .ofCsvRecord(file)) {
            for (CsvRecord record : records) {
                List<String> cells = new ArrayList<>(record.getFields());
                cells.replaceAll(String::strip);
                if (separator == ' ') {
                    cells.removeIf(String::isEmpty);
                }
                Line line = new Line(record.getStartingLineNumber(), cells);
                if (!(cells.size() < 2 && line.isBlank()) && !reader.test(line)) {
                    return;
                }
            }
        } catch (CsvParseException e) {
            if (e.getCause() instanceof BadInputException fault) {
                throw fault;
            }
            throw new BadInputException(
                    e.getMessage()
                            + (e.getCause() == null ? "" : ": " + e.getCause().getMessage()),
                    e);
        }
    }

    boolean isBlank() {
        return cells.stream().allMatch(String::isEmpty);
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    long numeric() {
        return cells.stream().filter(Cells::looksNumeric).count();
    }
}
