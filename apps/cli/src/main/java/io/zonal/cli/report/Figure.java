package io.zonal.cli.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.zonal.formats.files.CsvText;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A chart, with the numbers that it shows.
 *
 * @param name that of its files
 * @param numbers makes the rows under the header
 */
record Figure(String name, Chart chart, List<String> header, Supplier<Stream<List<String>>> numbers) {

    private static final int LONGEST_NAME = 40;

    /** Returns a user's text as part of a file's name. */
    static String inName(String text) {
        String plain = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        return ("-" + plain.substring(0, Math.min(LONGEST_NAME, plain.length())))
                .replaceAll("-+", "-")
                .replaceFirst("-$", "");
    }

    /** Returns a row of numbers. */
    static List<String> row(double... numbers) {
        return row(List.of(), numbers);
    }

    /** Returns a row of some text, and then numbers. */
    static List<String> row(List<String> text, double... numbers) {
        return Stream.concat(text.stream(), Arrays.stream(numbers).mapToObj(Double::toString))
                .toList();
    }

    /** Returns its numbers as CSV. */
    String csv() {
        StringWriter text = new StringWriter();
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(text)) {
            Stream.concat(Stream.of(header), numbers.get())
                    .forEachOrdered(row ->
                            csv.writeRecord(row.stream().map(CsvText::inert).toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }
}
