package io.zonal.runner;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Monotone;
import io.zonal.api.Notice;
import io.zonal.model.FittedModel;
import io.zonal.model.LabelledScorer;
import io.zonal.model.ModelFacts;
import io.zonal.model.SheetScorer;
import io.zonal.model.Tabulator;
import io.zonal.model.explain.ModelTables;
import io.zonal.model.format.ModelJson;
import io.zonal.tables.Columns;
import io.zonal.tables.files.FileReplacement;
import io.zonal.tables.source.Sheet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Consumer;

/**
 * A few indices and a link, which predict the target of a new row. A model is immutable, and needs neither a
 * {@link Zonal} nor the plugin that made it. It scores {@link Columns} by their names. A row
 * that is an array lists the {@link #features()} in order, in raw units, with NaN for a gap. It has an exposure of 1 and an offset of 0.
 */
public final class Model {
    private static final long LARGEST_FILE = 1L << 28;

    private final FittedModel fitted;

    private final OptionalInt positive;

    Model(FittedModel fitted) {
        this(fitted, OptionalInt.empty());
    }

    private Model(FittedModel fitted, OptionalInt positive) {
        this.fitted = fitted;
        this.positive = positive;
    }

    /** Reads a model file. */
    public static Model load(Path file) throws IOException {
        return new Model(ModelJson.read(bytes(file)));
    }

    /** Reads a file that holds the models of one target or of several. */
    public static List<Model> loadAll(Path file) throws IOException {
        return ModelJson.readAll(bytes(file)).stream().map(Model::new).toList();
    }

    private static byte[] bytes(Path file) throws IOException {
        if (Files.size(file) > LARGEST_FILE) {
            throw new BadInputException("this is not a Zonal model: it is larger than " + (LARGEST_FILE >> 20) + " MB");
        }
        return Files.readAllBytes(file);
    }

    /** Returns the text of one file for the models of several targets. */
    public static String toJson(List<Model> models) {
        return ModelJson.writeAll(models.stream().map(model -> model.fitted).toList());
    }

    /** Reads the text of a model file. */
    public static Model fromJson(String json) {
        return new Model(ModelJson.read(json.getBytes(StandardCharsets.UTF_8)));
    }

    /** Reads the text of a file that holds the models of one target or of several. */
    public static List<Model> allFromJson(String json) {
        return ModelJson.readAll(json.getBytes(StandardCharsets.UTF_8)).stream()
                .map(Model::new)
                .toList();
    }

    /** Returns the text of the model's file. */
    public String toJson() {
        return ModelJson.write(fitted);
    }

    /** Writes the model's file. An older one is replaced only when the new one is complete, and keeps its permissions. */
    public void save(Path file) throws IOException {
        try (FileReplacement replacement = new FileReplacement(file)) {
            try (OutputStream out = replacement.open()) {
                out.write(toJson().getBytes(StandardCharsets.UTF_8));
            }
            replacement.commit();
        }
    }

    /** Returns the names of the predictors. */
    public List<String> features() {
        return fitted.coding().features();
    }

    /** Returns the names of the columns that it needs to score a row. */
    public List<String> columns() {
        return fitted.usedColumns();
    }

    /** Returns the name of the target. */
    public String target() {
        return fitted.description().target();
    }

    /** Returns the names of the target's classes; none if it is a number. */
    public List<String> classes() {
        return fitted.description().classes();
    }

    /** Returns the number of directions. With none, every row gets the same prediction. */
    public int rank() {
        return directions().rows();
    }

    /** Returns the directions, as {@link Fit#directions()} does. */
    public Matrix directions() {
        return fitted.description().directions();
    }

    /** Returns R squared, or for classes the accuracy, of the same method on rows that it was not fitted to. */
    public OptionalDouble heldOutQuality() {
        return fitted.description().heldOut();
    }

    /** Returns the columns in which it is held to one way. */
    public Map<String, Monotone> monotone() {
        return fitted.facts().map(ModelFacts::monotone).orElse(Map.of());
    }

    /**
     * Returns the same model with one class as the event, which {@linkplain Prediction#explanation explanations} and
     * {@linkplain Prediction#classAt thresholds} are about. Of two classes it is otherwise the second. Its file stays the same.
     */
    public Model withPositive(String name) {
        return new Model(fitted, OptionalInt.of(fitted.outcome(name)));
    }

    /** Returns the model itself, as tables of points and a link. One of an older format is refused. */
    public ModelTables tables() {
        return new Tabulator(fitted).tables();
    }

    /** Returns it as a formula, which can be written in other languages. One of an older format is refused. */
    public Export export() {
        return export(List.of(this));
    }

    /** Does the same for the models of several targets. */
    public static Export export(List<Model> models) {
        return new Export(models.stream().map(model -> model.fitted).toList());
    }

    /** Returns the indices of a row. Each is the product of its direction with the row, plus any bends of its curves. */
    public double[] project(double[] row) {
        return fitted.predictor().indices(fitted.code(row));
    }

    /** Returns the mean of a numeric target. */
    public double predict(double[] row) {
        fitted.requireClasses(false, "classify or probabilities");
        return fitted.predictor().at(fitted.code(row))[0];
    }

    /** Returns the likeliest class. */
    public String classify(double[] row) {
        return fitted.likeliest(probabilities(row));
    }

    /** Returns the probability of each of the {@link #classes()}. */
    public double[] probabilities(double[] row) {
        fitted.requireClasses(true, "predict");
        return fitted.predictor().at(fitted.code(row));
    }

    /** Scores each row of some columns, among which it finds its own by name. */
    public Predictions predict(Columns columns) {
        List<Prediction> rows = new ArrayList<>();
        List<Notice> notices = predict(columns, rows::add);
        return new Predictions(rows, notices);
    }

    /** Does the same one row at a time, so that the rows need not fit in memory, and returns the warnings. */
    public List<Notice> predict(Columns columns, Consumer<Prediction> reader) {
        return predict(List.of(this), columns, each -> reader.accept(each.get(0)));
    }

    /** Does the same with several models in one pass. The reader gets a prediction of each for every row. */
    public static List<Notice> predict(List<Model> models, Columns columns, Consumer<List<Prediction>> reader) {
        Sheet sheet =
                models.isEmpty() ? Sheet.of(columns) : models.get(0).fitted.withNames(Sheet.of(columns));
        List<SheetScorer> scorers = models.stream()
                .map(model -> new SheetScorer(model.fitted, sheet))
                .toList();
        sheet.forEach(row -> {
            Prediction[] each = new Prediction[models.size()];
            Arrays.setAll(
                    each,
                    k -> new Prediction(
                            models.get(k).fitted,
                            models.get(k).positive,
                            scorers.get(k).code(row)));
            reader.accept(List.of(each));
        });
        return scorers.stream()
                .flatMap(scorer -> scorer.notices().stream())
                .distinct()
                .toList();
    }

    /** Refuses a level of {@linkplain Prediction#interval intervals} that it cannot give, so that this shows before any row is read. */
    public void checkLevel(double level) {
        fitted.calibrationFor(level);
    }

    /** Does the same for a {@linkplain Prediction#classAt threshold}. */
    public void checkThreshold(double threshold) {
        Prediction.event(fitted, positive, threshold);
    }

    /** Does the same for {@linkplain Prediction#explanation explanations}, which a model of an older format lacks. */
    public void checkExplanations() {
        fitted.explainer();
    }

    /** Measures it on rows that have the target too. */
    public HeldOutScores score(Columns columns) {
        return score(columns, Optional.empty());
    }

    /** Does the same, with each row counting as much as one of the columns says. */
    public HeldOutScores score(Columns columns, String weights) {
        return score(columns, Optional.of(weights));
    }

    private HeldOutScores score(Columns columns, Optional<String> weights) {
        LabelledScorer scorer = new LabelledScorer(fitted, fitted.withNames(Sheet.of(columns)), weights);
        LabelledScorer.Rows rows = scorer.read();
        return new HeldOutScores(rows, positive, scorer.notices());
    }
}
