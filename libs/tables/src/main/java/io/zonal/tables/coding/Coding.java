package io.zonal.tables.coding;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.api.data.TableBuilder;
import io.zonal.tables.Missing;
import io.zonal.tables.dates.DatePart;
import io.zonal.tables.dates.Dates;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForms;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How columns become the inputs of a model. It is learned from the training rows, stored with the model, and applied
 * alike wherever rows are scored.
 */
public final class Coding implements Serializable {
    private static final long serialVersionUID = 1;

    private final List<ColumnCoding> columns;
    private final Missing missing;
    private final MissingCodes codes;
    private final NumberForms forms;
    private final Dates dates;
    private final @Nullable Matrix ranges;
    private final List<String> features;

    /** Where the inputs, and the features, of each column begin; and last, their number. */
    private final int[] inputStarts;

    private final int[] featureStarts;

    /** Takes the columns in order. */
    public Coding(List<ColumnCoding> columns, Missing missing) {
        this(columns, missing, MissingCodes.NONE, NumberForms.NONE, Dates.NONE, null);
    }

    private Coding(
            List<ColumnCoding> columns,
            Missing missing,
            MissingCodes codes,
            NumberForms forms,
            Dates dates,
            @Nullable Matrix ranges) {
        this.dates = dates;
        this.forms = forms;
        this.codes = codes;
        this.ranges = ranges;
        this.columns = List.copyOf(columns);
        this.missing = missing;
        this.features =
                columns.stream().flatMap(column -> column.features().stream()).toList();
        this.inputStarts = starts(ColumnCoding::width);
        this.featureStarts = starts(column -> column.features().size());
    }

    private int[] starts(ToIntFunction<ColumnCoding> count) {
        int[] starts = new int[columns.size() + 1];
        for (int k = 0; k < columns.size(); k++) {
            starts[k + 1] = starts[k] + count.applyAsInt(columns.get(k));
        }
        return starts;
    }

    /** Sets the codes that stand for a gap. */
    public Coding withCodes(MissingCodes declared) {
        return new Coding(columns, missing, declared, forms, dates, ranges);
    }

    /** Sets how the numbers of columns are written. */
    public Coding withForms(NumberForms written) {
        return new Coding(columns, missing, codes, written, dates, ranges);
    }

    /** Returns how the numbers of columns were written in the fit. */
    public NumberForms forms() {
        return forms;
    }

    /** Sets the dates whose parts are among the columns. */
    public Coding withDates(Dates whole) {
        return new Coding(columns, missing, codes, forms, whole, ranges);
    }

    /** Returns those. */
    public Dates dates() {
        return dates;
    }

    /** Returns the part of a date that a column is, if it is one. */
    public Optional<DatePart> partOfDate(int column) {
        return dates.part(columns.get(column).name()).map(Dates.Part::kind);
    }

    /** Returns the names of the table's columns that some of these are read from. */
    public List<String> sources(IntStream some) {
        return some.mapToObj(k -> dates.source(columns.get(k).name()))
                .distinct()
                .toList();
    }

    /** Returns those of all. */
    public List<String> sources() {
        return sources(IntStream.range(0, columns.size()));
    }

    /** Returns whether a column held nothing outside 0 and 1, as a flag does. */
    public boolean mayBeFlag(int column) {
        return ranges != null
                && column < ranges.rows()
                && columns.get(column) instanceof NumberCoding
                && ranges.get(column, 0) == 0
                && ranges.get(column, 1) == 1;
    }

    /** Sets the least and the largest value that each column had in the fit, as one row each. */
    public Coding withRanges(Matrix ends) {
        return new Coding(columns, missing, codes, forms, dates, ends);
    }

    /** Returns the codes that stand for a gap. */
    public MissingCodes codes() {
        return codes;
    }

    /** Returns the range of each column in the fit. Models before format 3 lack them. */
    public Optional<Matrix> ranges() {
        return Optional.ofNullable(ranges);
    }

    /** Returns whether a value of a column is a number beyond those of the fit. */
    boolean isBeyondRange(int column, double value) {
        return ranges != null
                && columns.get(column) instanceof NumberCoding number
                && number.width() > 0
                && (value < ranges.get(column, 0) || value > ranges.get(column, 1));
    }

    /** Returns the columns. */
    public List<ColumnCoding> columns() {
        return columns;
    }

    /** Returns what happens to a row with a gap. */
    public Missing missing() {
        return missing;
    }

    /** Returns the names of the features. */
    public List<String> features() {
        return features;
    }

    /** Returns the same coding in which each level that has rows is an input of its own, as it is to a model. */
    public Coding unpooled() {
        return withColumns(columns.stream()
                .map(column -> column instanceof LevelCoding levels && levels.width() > 0
                        ? LevelPooling.unpooled(levels)
                        : column)
                .toList());
    }

    /** Returns the same coding without the levels of the columns that are not used, as those may name people. */
    public Coding withLevelsOf(IntPredicate isUsed) {
        return withColumns(IntStream.range(0, columns.size())
                .mapToObj(k -> columns.get(k) instanceof LevelCoding levels && !levels.isBoolean() && !isUsed.test(k)
                        ? LevelPooling.unused(levels)
                        : columns.get(k))
                .toList());
    }

    /** Returns some loadings of the inputs of a coding that has more levels, without those. */
    public Matrix narrowed(Matrix loadings, Coding whole) {
        int[] kept = IntStream.range(0, columns.size())
                .flatMap(k -> IntStream.range(
                        whole.start(k), whole.start(k) + columns.get(k).width()))
                .toArray();
        return Matrix.of(loadings.rows(), kept.length, (a, j) -> loadings.get(a, kept[j]));
    }

    /** Replaces the columns. */
    public Coding withColumns(List<ColumnCoding> others) {
        return new Coding(others, missing, codes, forms, dates, ranges);
    }

    /** Returns the number of inputs. */
    public int width() {
        return inputStarts[columns.size()];
    }

    /** Returns where the inputs of a column begin. */
    public int start(int column) {
        return inputStarts[column];
    }

    /** Returns the name of the column that each input comes from. */
    public List<String> origins() {
        return columns.stream()
                .flatMap(column -> Collections.nCopies(column.width(), column.name()).stream())
                .toList();
    }

    /** Returns the inputs for a value of each column. Where gaps are not filled, one gives 0. */
    public double[] inputs(double[] values) {
        double[] inputs = new double[width()];
        for (int k = 0; k < values.length; k++) {
            for (int j = 0; j < columns.get(k).width(); j++) {
                double input = columns.get(k).input(values[k], j);
                inputs[inputStarts[k] + j] = Double.isNaN(input) ? 0 : input;
            }
        }
        return inputs;
    }

    /** Returns a column's part of a vector that has one entry for each input. */
    public double[] part(double[] perInput, int column) {
        return Arrays.copyOfRange(perInput, inputStarts[column], inputStarts[column + 1]);
    }

    /** Codes a row of features, in which NaN is a gap. Only some columns are read. */
    public CodedRow ofFeatures(double[] row, int[] read) {
        if (row.length != features.size()) {
            throw new BadInputException("the model has " + features.size() + " predictors, not " + row.length);
        }
        double[] values = new double[columns.size()];
        for (int k : read) {
            boolean hasGap = false;
            for (int j = featureStarts[k]; j < featureStarts[k + 1]; j++) {
                hasGap |= Double.isNaN(row[j]) || (columns.get(k) instanceof NumberCoding && codes.includes(row[j]));
                if (Math.abs(row[j]) > TableBuilder.MAX_MAGNITUDE) {
                    throw new BadInputException(
                            "'" + features.get(j) + "' is beyond the limit of " + TableBuilder.MAX_MAGNITUDE);
                }
            }
            values[k] = hasGap
                    ? Double.NaN
                    : columns.get(k).ofFeatures(Arrays.copyOfRange(row, featureStarts[k], featureStarts[k + 1]));
        }
        return row(values, read, List.of(), Map.of());
    }

    /** Returns the row with some values, of which those of some columns were read. A gap is refused unless gaps are filled. */
    CodedRow row(double[] values, int[] read, List<String> outside, Map<String, String> written) {
        double offset = 0;
        for (int k : read) {
            if (Double.isNaN(values[k]) && missing == Missing.DROP) {
                throw new BadInputException("'" + columns.get(k).name() + "' is missing").mendedBy(Setting.MISSING);
            }
            offset += columns.get(k) instanceof OffsetCoding column ? column.offset(values[k]) : 0;
        }
        return new CodedRow(values, offset, outside, written);
    }

    /** Returns the loadings of the features that give the same index, up to a shift, as some loadings of the inputs. */
    public double[] toFeatures(double[] loadings) {
        return perFeature(k -> columns.get(k).toFeatures(part(loadings, k)));
    }

    /** Returns the standard deviation of each feature, given that of each input. */
    public double[] featureDeviations(double[] deviations) {
        return perFeature(k -> columns.get(k).featureDeviations(part(deviations, k)));
    }

    private double[] perFeature(IntFunction<double[]> ofColumn) {
        return IntStream.range(0, columns.size())
                .mapToObj(ofColumn)
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    /** Returns each column's {@link ColumnCoding#contribution}, given the mean and standard deviation of each input. */
    public double[] contributions(double[] loadings, double[] means, double[] deviations) {
        return IntStream.range(0, columns.size())
                .mapToDouble(k -> columns.get(k).contribution(part(loadings, k), part(means, k), part(deviations, k)))
                .toArray();
    }
}
