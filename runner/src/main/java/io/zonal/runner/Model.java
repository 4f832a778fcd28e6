package io.zonal.runner;

import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Vectors;
import io.zonal.api.data.Category;
import io.zonal.api.data.TableBuilder;
import io.zonal.model.ModelJson;
import io.zonal.model.SmoothLink;
import io.zonal.model.StoredModel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.OptionalDouble;
import java.util.UUID;

/**
 * Directions and a smooth link, which predict the target of a new row. A model is immutable, and needs neither a
 * {@link Zonal} nor the plugin that made it. A row lists the {@link #features()} in order, in raw units.
 */
public final class Model {
    private static final long LARGEST_FILE = 1L << 28;

    private final StoredModel stored;
    private final Matrix directions;
    private final Matrix axes;
    private final double[] shifts;
    private final SmoothLink link;
    private final List<Category> categories;

    Model(StoredModel stored) {
        this.stored = stored;
        this.categories = stored.categories().stream()
                .map(coding -> new Category(coding.column(), coding.levels()))
                .toList();
        this.shifts = Doubles.toArray(stored.link().shifts());
        this.directions = StoredModel.matrix(
                stored.directions(), shifts.length, stored.features().size());
        this.axes = StoredModel.matrix(
                stored.link().axes(), shifts.length, stored.features().size());
        this.link = stored.link().toLink(Math.max(1, stored.classes().size()));
    }

    /** Reads a model file. */
    public static Model load(Path file) throws IOException {
        if (Files.size(file) > LARGEST_FILE) {
            throw new BadInputException("this is not a Zonal model: it is larger than " + (LARGEST_FILE >> 20) + " MB");
        }
        return read(Files.readAllBytes(file));
    }

    /** Reads the text of a model file. */
    public static Model fromJson(String json) {
        return read(json.getBytes(StandardCharsets.UTF_8));
    }

    private static Model read(byte[] json) {
        try {
            return new Model(ModelJson.read(json));
        } catch (IllegalArgumentException e) {
            throw new BadInputException("the model is damaged: " + e.getMessage(), e);
        }
    }

    /** Returns the text of the model's file. */
    public String toJson() {
        return ModelJson.write(stored);
    }

    /** Writes the model's file. An older one is replaced only when the new one is complete. */
    public void save(Path file) throws IOException {
        Path partial = file.resolveSibling("." + UUID.randomUUID() + ".part");
        try {
            Files.move(Files.writeString(partial, toJson()), file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Returns the names of the predictors. */
    public List<String> features() {
        return List.copyOf(stored.features());
    }

    /** Returns the columns of text that some of the predictors stand for. */
    public List<Category> categories() {
        return categories;
    }

    /** Returns the name of the target. */
    public String target() {
        return stored.target();
    }

    /** Returns the names of the target's classes; none if it is a number. */
    public List<String> classes() {
        return List.copyOf(stored.classes());
    }

    /** Returns the number of directions. With none, every row gets the same prediction. */
    public int rank() {
        return directions.rows();
    }

    /** Returns the directions, as {@link Fit#directions()} does. */
    public Matrix directions() {
        return directions;
    }

    /** Returns R squared, or for classes the accuracy, of the same method on rows that it was not fitted to. */
    public OptionalDouble heldOutQuality() {
        Double quality = stored.heldOut();
        return quality == null ? OptionalDouble.empty() : OptionalDouble.of(quality);
    }

    /** Returns the product of each direction with a row. */
    public double[] project(double[] row) {
        return directions.times(checked(row));
    }

    /** Returns the mean of a numeric target. */
    public double predict(double[] row) {
        return link.best(indices(row, false));
    }

    /** Returns the likeliest class. */
    public String classify(double[] row) {
        return stored.classes().get((int) link.best(indices(row, true)));
    }

    /** Returns the probability of each of the {@link #classes()}. */
    public double[] probabilities(double[] row) {
        return link.at(indices(row, true));
    }

    private double[] indices(double[] row, boolean forClasses) {
        if (forClasses != link.hasClasses()) {
            throw new BadInputException("the target '" + target()
                    + (forClasses ? "' is a number; call predict" : "' has classes; call classify or probabilities"));
        }
        double[] indices = axes.times(checked(row));
        Vectors.addScaled(indices, 1, shifts);
        return indices;
    }

    private double[] checked(double[] row) {
        if (row.length != axes.columns()) {
            throw new BadInputException("the model has " + axes.columns() + " predictors, not " + row.length);
        }
        for (int j = 0; j < row.length; j++) {
            if (!(Math.abs(row[j]) <= TableBuilder.MAX_MAGNITUDE)) {
                throw new BadInputException("'" + stored.features().get(j) + "' is "
                        + (Double.isNaN(row[j]) ? "missing" : "beyond the limit of " + TableBuilder.MAX_MAGNITUDE));
            }
        }
        return row;
    }
}
