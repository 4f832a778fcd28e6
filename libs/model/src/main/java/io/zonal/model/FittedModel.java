package io.zonal.model;

import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.tables.coding.CodedRow;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.tables.coding.RowCoder;
import io.zonal.tables.source.Sheet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** A coding, and a predictor of its values: all that it takes to score a row. */
public final class FittedModel {
    private final Description description;
    private final Coding coding;

    private final Forecaster predictor;
    private final Optional<Calibration> calibration;
    private final int[] used;

    /**
     * What a model says about itself.
     *
     * @param directions one row of raw loadings of the features for each index
     * @param heldOut R squared or accuracy on held-out rows, if any could be held out
     */
    public record Description(
            Provenance provenance, String target, List<String> classes, Matrix directions, OptionalDouble heldOut) {}

    /** Takes the errors on held-out rows, if any could be held out. */
    public FittedModel(
            Description description, Coding coding, Forecaster predictor, Optional<Calibration> calibration) {
        this.calibration = calibration;
        this.description = description;
        this.coding = coding;
        this.predictor = predictor;
        this.used = IntStream.range(0, coding.columns().size())
                .filter(k -> coding.columns().get(k) instanceof OffsetCoding || predictor.reads(k))
                .toArray();
    }

    /** Returns what it says about itself. */
    public Description description() {
        return description;
    }

    /** Returns the coding. */
    public Coding coding() {
        return coding;
    }

    /** Returns the predictor. */
    public Forecaster predictor() {
        return predictor;
    }

    /** Returns its errors on held-out rows, if it has them. */
    public Optional<Calibration> calibration() {
        return calibration;
    }

    /** Returns its errors on held-out rows, which must be enough for intervals of some level. */
    public Calibration calibrationFor(double level) {
        if (!(level > 0 && level < 1)) {
            throw new BadInputException(
                    "the level of an interval must lie between 0 and 1, such as 0.9, and is " + level);
        }
        Calibration errors = calibration.orElseThrow(() -> new BadInputException(
                coding.ranges().isEmpty()
                        ? "the model is of an older format, which has no intervals; fit it again"
                        : "the model has no intervals, as no rows could be held out of its fit"));
        errors.requireRowsFor(level, !description.classes().isEmpty());
        return errors;
    }

    /** Refuses a question about the training ranges, if it lacks them. */
    public void requireRanges() {
        if (coding.ranges().isEmpty()) {
            throw new BadInputException(
                    "the model is of an older format, which lacks the training ranges; fit it again");
        }
    }

    /** Returns the names of the columns that a prediction depends on. */
    public List<String> usedColumns() {
        return coding.sources(Arrays.stream(used));
    }

    /** Codes a row of features. */
    public CodedRow code(double[] features) {
        return coding.ofFeatures(features, used);
    }

    /** Returns a table with names, if its first row was taken for data because the model's names are numbers. */
    public Sheet withNames(Sheet sheet) {
        return sheet.expecting(usedColumns());
    }

    /** Finds the columns that it needs among those of a source. */
    public RowCoder coderFor(List<String> names, boolean isNamed) {
        return new RowCoder(coding, used, names, isNamed);
    }

    /** Returns the likeliest class, given the probabilities. */
    public String likeliest(double[] probabilities) {
        return description.classes().get(Doubles.indexOf(probabilities, Doubles.max(probabilities)));
    }

    /** Refuses a question about classes if the target is a number, and the reverse. */
    public void requireClasses(boolean expected, String otherwise) {
        if (expected == description.classes().isEmpty()) {
            throw new BadInputException("the target '" + description.target()
                    + (expected ? "' is a number; call " : "' has classes; call ") + otherwise);
        }
    }
}
