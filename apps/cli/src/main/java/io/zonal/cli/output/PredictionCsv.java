package io.zonal.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.zonal.api.Notice;
import io.zonal.formats.files.CsvText;
import io.zonal.runner.Model;
import io.zonal.runner.Prediction;
import io.zonal.tables.Columns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One row of CSV for each row that a model is given.
 *
 * @param cells gives the cells of a row that could be scored; any other is left empty
 */
public record PredictionCsv(Model model, List<String> header, Function<Prediction, List<String>> cells) {
    /** Lists each row's indices. */
    public static PredictionCsv ofIndices(Model model) {
        return new PredictionCsv(
                model,
                IntStream.rangeClosed(1, model.rank())
                        .mapToObj(k -> "index" + k)
                        .toList(),
                row -> numbers(row.indices()).toList());
    }

    /** Lists each row's mean, or its likeliest class and the probabilities. */
    public static PredictionCsv ofPredictions(Model model) {
        return new PredictionCsv(
                model,
                Stream.concat(Stream.of("prediction"), model.classes().stream().map(name -> "p(" + name + ")"))
                        .toList(),
                row -> (model.classes().isEmpty()
                                ? numbers(row.mean())
                                : Stream.concat(
                                        Stream.of(CsvText.inert(row.likeliestClass())), numbers(row.probabilities())))
                        .toList());
    }

    private static Stream<String> numbers(double... values) {
        return Arrays.stream(values).mapToObj(Double::toString);
    }

    /** Writes it, and returns the warnings. Nothing is written if the model cannot find its columns. */
    public List<Notice> write(Columns columns, Writer out) {
        // A lone empty cell is quoted, as readers skip an empty line.
        CsvWriter.CsvWriterBuilder format = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
        CsvWriter csv = (header.size() == 1 ? format.quoteStrategy(QuoteStrategies.EMPTY) : format).build(out);
        // The header waits in the writer's buffer until the first rows follow.
        csv.writeRecord(header.stream().map(CsvText::inert).toList());
        List<Notice> notices = model.predict(
                columns,
                row -> csv.writeRecord(row.isScored() ? cells.apply(row) : Collections.nCopies(header.size(), "")));
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return notices;
    }
}
