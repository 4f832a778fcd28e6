package io.zonal.model;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Doubles;
import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.tables.coding.Category;
import io.zonal.tables.coding.CodedRow;
import io.zonal.tables.coding.Coding;
import io.zonal.tables.coding.OffsetCoding;
import io.zonal.tables.coding.RowCoder;
import io.zonal.tables.source.Names;
import io.zonal.tables.source.Sheet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A coding, and a predictor of its values: all that it takes to score a row. */
public final class FittedModel {
    private final Description description;
    private final Coding coding;

    private final Forecaster predictor;
    private final Optional<Calibration> calibration;
    private final Optional<ModelFacts> facts;
    private final int[] used;
    private final Supplier<Explainer> explainer =
            Suppliers.memoize(() -> new Explainer(indexModel("explained"), coding(), usedColumns()));

    /**
     * What a model says about itself.
     *
     * @param directions one row of raw loadings of the features for each index
     * @param heldOut R squared or accuracy on held-out rows, if any could be held out
     */
    public record Description(
            Provenance provenance, String target, List<String> classes, Matrix directions, OptionalDouble heldOut) {}

    /** Takes the errors on held-out rows, if any could be held out. A model of an older format has no facts. */
    public FittedModel(
            Description description,
            Coding coding,
            Forecaster predictor,
            Optional<Calibration> calibration,
            Optional<ModelFacts> facts) {
        this.facts = facts;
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

    /** Returns the indices and the link, or refuses an older format, which cannot be used in the way that a word such as "shown" says. */
    public IndexModel indexModel(String use) {
        if (predictor instanceof Forecaster.OfIndices current) {
            return current.model();
        }
        throw new BadInputException("the model is of an older format, which cannot be " + use + "; fit it again");
    }

    /** Returns what its fit knew about it, unless it is of an older format. */
    public Optional<ModelFacts> facts() {
        return facts;
    }

    /** Returns what explains its rows. */
    public Explainer explainer() {
        return explainer.get();
    }

    /** Returns the classes, or 0 and 1 if the prediction is a chance; otherwise none. */
    public List<String> outcomes() {
        return description.classes().isEmpty() && predictor.family() == ExponentialFamily.BINOMIAL
                ? List.of("0", "1")
                : description.classes();
    }

    /** Returns the position of one of those, or refuses its name. */
    public int outcome(String name) {
        requireOutcomes("positive class");
        int position = new Category(description.target(), outcomes()).indexOf(name);
        if (position < 0) {
            throw Names.unknown("class", name, outcomes());
        }
        return position;
    }

    /** Returns the position of the event that a threshold is for: the one that was named, or the second of two. */
    public int event(OptionalInt named) {
        requireOutcomes("threshold");
        if (named.isEmpty() && outcomes().size() > 2) {
            throw new BadInputException("a threshold is for one class, and '" + description.target() + "' has "
                            + outcomes().size())
                    .mendedBy(Setting.POSITIVE);
        }
        return named.orElse(1);
    }

    private void requireOutcomes(String what) {
        if (outcomes().isEmpty()) {
            throw new BadInputException("the target '" + description.target() + "' is a number, so it has no " + what);
        }
    }

    /** Returns the chance of each of the {@link #outcomes}, given what the predictor gave. */
    public static double[] chances(double[] predicted) {
        return predicted.length == 1 ? new double[] {1 - predicted[0], predicted[0]} : predicted.clone();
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
