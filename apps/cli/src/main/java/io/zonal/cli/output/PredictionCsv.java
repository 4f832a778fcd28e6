package io.zonal.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.zonal.api.BadInputException;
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
import java.util.function.BiFunction;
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

    /** Adds the ends of each row's interval, or its plausible classes. */
    public PredictionCsv withIntervals(double level) {
        model.checkLevel(level);
        return model.classes().isEmpty()
                ? followedBy(List.of("lower", "upper"), row -> numbers(row.interval(level)))
                : followedBy(List.of("plausible"), row -> inOneCell(row.plausibleClasses(level)));
    }

    /** Adds the columns in which each row lies outside the training range. */
    public PredictionCsv withOutside() {
        return followedBy(List.of("outside"), row -> inOneCell(row.outside()));
    }

    private PredictionCsv followedBy(List<String> names, Function<Prediction, Stream<String>> more) {
        return new PredictionCsv(
                model,
                Stream.concat(header.stream(), names.stream()).toList(),
                row -> Stream.concat(cells.apply(row).stream(), more.apply(row)).toList());
    }

    private static Stream<String> inOneCell(List<String> names) {
        return Stream.of(CsvText.inert(String.join("|", names)));
    }

    private static Stream<String> numbers(double... values) {
        return Arrays.stream(values).mapToObj(Double::toString);
    }

    /** Writes it, after some columns that are kept, and returns the warnings. Nothing is written if the model cannot find its columns. */
    public List<Notice> write(Columns columns, List<String> kept, Writer out) {
        KeptCells sheet = new KeptCells(columns.sheet(), kept);
        kept.stream().filter(header::contains).findFirst().ifPresent(name -> {
            throw new BadInputException("the column '" + name + "' cannot be kept, as the output has one of that name");
        });
        BiFunction<List<String>, List<String>, List<String>> joined = (text, rest) ->
                Stream.concat(text.stream().map(CsvText::inert), rest.stream()).toList();
        // A lone empty cell is quoted, as readers skip an empty line.
        CsvWriter.CsvWriterBuilder format = CsvWriter.builder().lineDelimiter(LineDelimiter.LF);
        CsvWriter csv =
                (kept.size() + header.size() == 1 ? format.quoteStrategy(QuoteStrategies.EMPTY) : format).build(out);
        // The header waits in the writer's buffer until the first rows follow.
        csv.writeRecord(joined.apply(kept, header.stream().map(CsvText::inert).toList()));
        List<Notice> notices = model.predict(
                Columns.of(sheet),
                row -> csv.writeRecord(joined.apply(
                        sheet.cells(), row.isScored() ? cells.apply(row) : Collections.nCopies(header.size(), ""))));
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Stream.concat(notices.stream(), sheet.alterations().stream()).toList();
    }
}
