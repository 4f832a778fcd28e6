package io.zonal.cli.output;

import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Notice;
import io.zonal.formats.files.RowSink;
import io.zonal.model.explain.Explanation;
import io.zonal.model.explain.Reason;
import io.zonal.runner.Model;
import io.zonal.runner.Prediction;
import io.zonal.tables.Columns;
import io.zonal.tables.source.Field;
import io.zonal.tables.source.Sheet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.core.io.NumberOutput;

/**
 * One row of output for each row that a model is given.
 *
 * @param parts the runs of columns, from left to right
 */
public record PredictionTable(List<Model> models, List<Part> parts) {
    /** The rows that wait to be scored and written hold about so many cells. */
    private static final int CELLS_OF_BATCH = 50_000;

    private record Read(List<String> kept, List<Prediction> predictions) {}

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

    /**
     * Lists each row's mean, or its likeliest class and the probabilities; and given a level, its interval or its plausible classes.
     * Given a threshold, that decides the class.
     */
    public static PredictionTable ofPredictions(List<Model> models, OptionalDouble level, OptionalDouble threshold) {
        List<Part> parts = new ArrayList<>();
        for (int k = 0; k < models.size(); k++) {
            Model model = models.get(k);
            String suffix = suffix(models, k);
            String prefix = models.size() > 1 ? model.target() + "=" : "";
            boolean isNumber = model.classes().isEmpty();
            threshold.ifPresent(model::checkThreshold);
            parts.add(new Part(
                    k,
                    isNumber ? Field.Type.NUMBER : Field.Type.TEXT,
                    List.of("prediction" + suffix),
                    row -> threshold.isPresent()
                            ? Stream.of(row.classAt(threshold.getAsDouble()))
                            : isNumber ? numbers(row.mean()) : Stream.of(row.likeliestClass())));
            if (!isNumber || threshold.isPresent()) {
                parts.add(new Part(
                        k,
                        Field.Type.NUMBER,
                        (isNumber ? List.of("1") : model.classes())
                                .stream()
                                        .map(name -> "p(" + prefix + name + ")")
                                        .toList(),
                        row -> isNumber ? numbers(row.mean()) : numbers(row.probabilities())));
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

    private static String suffix(List<Model> models, int model) {
        return models.size() > 1 ? "(" + models.get(model).target() + ")" : "";
    }

    /** Adds each row's score, its base, and the part of each column. */
    public PredictionTable withExplanations() {
        models.forEach(Model::checkExplanations);
        return with(IntStream.range(0, models.size())
                .mapToObj(k -> new Part(
                        k,
                        Field.Type.NUMBER,
                        Stream.concat(
                                        Stream.of("score", "base"),
                                        models.get(k).columns().stream().map(name -> "part(" + name + ")"))
                                .map(name -> name + suffix(models, k))
                                .toList(),
                        row -> {
                            Explanation why = row.explanation();
                            return numbers(Doubles.concat(
                                    new double[] {why.score(), why.base()}, Doubles.toArray(why.parts())));
                        })));
    }

    /** Adds so many reasons, but no more than a model has columns. Where fewer columns push that way, the rest are empty. */
    public PredictionTable withReasons(int most, OptionalDouble threshold) {
        if (most < 1) {
            throw new BadInputException("the number of reasons must be at least 1, not " + most);
        }
        models.forEach(Model::checkExplanations);
        return with(IntStream.range(0, models.size()).mapToObj(k -> {
            int count = Math.min(most, models.get(k).columns().size());
            return new Part(
                    k,
                    Field.Type.TEXT,
                    IntStream.rangeClosed(1, count)
                            .mapToObj(n -> "reason" + n + suffix(models, k))
                            .toList(),
                    row -> Stream.concat(
                                    (threshold.isPresent()
                                                    ? row.reasons(most, threshold.getAsDouble())
                                                    : row.reasons(most))
                                            .stream().map(PredictionTable::inWords),
                                    Stream.generate(() -> ""))
                            .limit(count));
        }));
    }

    private static String inWords(Reason reason) {
        return reason.column() + (reason.value().isEmpty() ? " is missing" : " = " + reason.value()) + " ("
                + Figures.signed(reason.part()) + ")";
    }

    /** Adds the columns in which each row is unlike those of the fit. */
    public PredictionTable withOutside() {
        return with(Stream.of(new Part(0, Field.Type.TEXT, List.of("outside"), row -> inOneCell(row.outside()))));
    }

    private PredictionTable with(Stream<Part> more) {
        return new PredictionTable(models, Stream.concat(parts.stream(), more).toList());
    }

    private static Stream<String> inOneCell(List<String> names) {
        return Stream.of(String.join("|", names));
    }

    /** The printer of Java 17 takes several times as long. */
    private static Stream<String> numbers(double... values) {
        return Arrays.stream(values).mapToObj(value -> NumberOutput.toString(value, true));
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
        KeptCells sheet = new KeptCells(Sheet.of(columns).expecting(kept), kept);
        List<Notice> notices;
        int width = models.stream().mapToInt(model -> model.features().size()).sum() + kept.size();
        try (Relay<Read> writing = new Relay<>(row -> out.add(cells(row)), 1 + CELLS_OF_BATCH / (1 + width))) {
            notices = Model.predict(models, sheet, row -> writing.accept(new Read(sheet.cells(), row)));
        }
        out.finish();
        return notices;
    }

    private List<String> cells(Read row) {
        List<String> cells = new ArrayList<>(row.kept());
        parts.forEach(part -> part.of(row.predictions()).forEach(cells::add));
        return cells;
    }
}
