package io.zonal.cli.output;

import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.formats.files.RowSink;
import io.zonal.runner.Model;
import io.zonal.runner.Prediction;
import io.zonal.tables.Columns;
import io.zonal.tables.source.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One row of output for each row that a model is given.
 *
 * @param parts the runs of columns, from left to right
 */
public record PredictionTable(List<Model> models, List<Part> parts) {
    /** Some columns, which come from the prediction of one of the models. They are left empty for a row that it cannot score. */
    public record Part(int model, Field.Type type, List<String> names, Function<Prediction, Stream<String>> cells) {
        Stream<String> of(List<Prediction> row) {
            return row.get(model).isScored()
                    ? cells.apply(row.get(model))
                    : names.stream().map(any -> "");
        }
    }

    /** Lists each row's indices. */
    public static PredictionTable ofIndices(Model model) {
        return new PredictionTable(
                List.of(model),
                List.of(new Part(
                        0,
                        Field.Type.NUMBER,
                        IntStream.rangeClosed(1, model.rank())
                                .mapToObj(k -> "index" + k)
                                .toList(),
                        row -> numbers(row.indices()))));
    }

    /** Lists each row's mean, or its likeliest class and the probabilities; and given a level, its interval or its plausible classes. */
    public static PredictionTable ofPredictions(List<Model> models, OptionalDouble level) {
        List<Part> parts = new ArrayList<>();
        for (int k = 0; k < models.size(); k++) {
            Model model = models.get(k);
            String suffix = models.size() > 1 ? "(" + model.target() + ")" : "";
            String prefix = models.size() > 1 ? model.target() + "=" : "";
            boolean isNumber = model.classes().isEmpty();
            parts.add(new Part(
                    k,
                    isNumber ? Field.Type.NUMBER : Field.Type.TEXT,
                    List.of("prediction" + suffix),
                    row -> isNumber ? numbers(row.mean()) : inOneCell(List.of(row.likeliestClass()))));
            if (!isNumber) {
                parts.add(new Part(
                        k,
                        Field.Type.NUMBER,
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
                                        Field.Type.NUMBER,
                                        List.of("lower" + suffix, "upper" + suffix),
                                        row -> numbers(row.interval(level.getAsDouble())))
                                : new Part(
                                        k,
                                        Field.Type.TEXT,
                                        List.of("plausible" + suffix),
                                        row -> inOneCell(row.plausibleClasses(level.getAsDouble()))));
            }
        }
        return new PredictionTable(models, parts);
    }

    /** Adds the columns in which each row lies outside the training range. */
    public PredictionTable withOutside() {
        return new PredictionTable(
                models,
                Stream.concat(
                                parts.stream(),
                                Stream.of(new Part(
                                        0, Field.Type.TEXT, List.of("outside"), row -> inOneCell(row.outside()))))
                        .toList());
    }

    private static Stream<String> inOneCell(List<String> names) {
        return Stream.of(String.join("|", names));
    }

    private static Stream<String> numbers(double... values) {
        return Arrays.stream(values).mapToObj(Double::toString);
    }

    /** Returns its columns, after some that are kept as text. */
    public List<Field> fields(List<String> kept) {
        List<Field> own = parts.stream()
                .flatMap(part -> part.names.stream().map(name -> new Field(name, part.type)))
                .toList();
        own.stream().map(Field::name).filter(kept::contains).findFirst().ifPresent(name -> {
            throw new BadInputException("the column '" + name + "' cannot be kept, as the output has one of that name");
        });
        return Stream.concat(kept.stream().map(name -> new Field(name, Field.Type.TEXT)), own.stream())
                .toList();
    }

    /** Writes the rows, and returns the warnings. Nothing is written if the model cannot find its columns. */
    public List<Notice> write(Columns columns, List<String> kept, RowSink out) {
        KeptCells sheet = new KeptCells(columns.sheet().expecting(kept), kept);
        List<Notice> notices = Model.predict(
                models,
                Columns.of(sheet),
                row -> out.add(
                        Stream.concat(sheet.cells().stream(), parts.stream().flatMap(part -> part.of(row)))
                                .toList()));
        out.finish();
        return notices;
    }
}
