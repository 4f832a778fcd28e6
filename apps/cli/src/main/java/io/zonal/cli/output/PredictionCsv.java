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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One row of CSV for each row that a model is given.
 *
 * @param parts the runs of columns, from left to right
 */
public record PredictionCsv(List<Model> models, List<Part> parts) {
    /** Some columns, which come from the prediction of one of the models. They are left empty for a row that it cannot score. */
    public record Part(int model, List<String> names, Function<Prediction, Stream<String>> cells) {
        Stream<String> of(List<Prediction> row) {
            return row.get(model).isScored()
                    ? cells.apply(row.get(model))
                    : names.stream().map(any -> "");
        }
    }

    /** Lists each row's indices. */
    public static PredictionCsv ofIndices(Model model) {
        return new PredictionCsv(
                List.of(model),
                List.of(new Part(
                        0,
                        IntStream.rangeClosed(1, model.rank())
                                .mapToObj(k -> "index" + k)
                                .toList(),
                        row -> numbers(row.indices()))));
    }

    /** Lists each row's mean, or its likeliest class and the probabilities; and given a level, its interval or its plausible classes. */
    public static PredictionCsv ofPredictions(List<Model> models, OptionalDouble level) {
        List<Part> parts = new ArrayList<>();
        for (int k = 0; k < models.size(); k++) {
            Model model = models.get(k);
            String suffix = models.size() > 1 ? "(" + model.target() + ")" : "";
            String prefix = models.size() > 1 ? model.target() + "=" : "";
            boolean isNumber = model.classes().isEmpty();
            parts.add(new Part(
                    k,
                    List.of("prediction" + suffix),
                    row -> isNumber ? numbers(row.mean()) : inOneCell(List.of(row.likeliestClass()))));
            if (!isNumber) {
                parts.add(new Part(
                        k,
                        model.classes().stream()
                                .map(name -> "p(" + prefix + name + ")")
                                .toList(),
                        row -> numbers(row.probabilities())));
            }
            if (level.isPresent()) {
                model.checkLevel(level.getAsDouble());
                parts.add(
                        isNumber
                                ? new Part(
                                        k,
                                        List.of("lower" + suffix, "upper" + suffix),
                                        row -> numbers(row.interval(level.getAsDouble())))
                                : new Part(
                                        k,
                                        List.of("plausible" + suffix),
                                        row -> inOneCell(row.plausibleClasses(level.getAsDouble()))));
            }
        }
        return new PredictionCsv(models, parts);
    }

    /** Adds the columns in which each row lies outside the training range. */
    public PredictionCsv withOutside() {
        return new PredictionCsv(
                models,
                Stream.concat(
                                parts.stream(),
                                Stream.of(new Part(0, List.of("outside"), row -> inOneCell(row.outside()))))
                        .toList());
    }

    private static Stream<String> inOneCell(List<String> names) {
        return Stream.of(CsvText.inert(String.join("|", names)));
    }

    private static Stream<String> numbers(double... values) {
        return Arrays.stream(values).mapToObj(Double::toString);
    }

    /** Writes it, after some columns that are kept, and returns the warnings. Nothing is written if the model cannot find its columns. */
    public List<Notice> write(Columns columns, List<String> kept, Writer out) {
        List<String> header =
                parts.stream().flatMap(part -> part.names.stream()).toList();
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
        List<Notice> notices = Model.predict(
                models,
                Columns.of(sheet),
                row -> csv.writeRecord(joined.apply(
                        sheet.cells(),
                        parts.stream().flatMap(part -> part.of(row)).toList())));
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Stream.concat(notices.stream(), sheet.alterations().stream()).toList();
    }
}
