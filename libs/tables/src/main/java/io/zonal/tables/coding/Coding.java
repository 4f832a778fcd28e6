package io.zonal.tables.coding;

import io.zonal.api.BadInputException;
import io.zonal.api.Matrix;
import io.zonal.api.Setting;
import io.zonal.api.data.TableBuilder;
import io.zonal.tables.Missing;
import io.zonal.tables.source.MissingCodes;
import io.zonal.tables.source.NumberForms;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    private final @Nullable Matrix ranges;
    private final List<String> features;

    /** Where the inputs, and the features, of each column begin; and last, their number. */
    private final int[] inputStarts;

    private final int[] featureStarts;

    /** Takes the columns in order. */
    public Coding(List<ColumnCoding> columns, Missing missing) {
        this(columns, missing, MissingCodes.NONE, NumberForms.NONE, null);
    }

    private Coding(
            List<ColumnCoding> columns,
            Missing missing,
            MissingCodes codes,
            NumberForms forms,
            @Nullable Matrix ranges) {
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
        return new Coding(columns, missing, declared, forms, ranges);
    }

    /** Sets how the numbers of columns are written. */
    public Coding withForms(NumberForms written) {
        return new Coding(columns, missing, codes, written, ranges);
    }

    /** Returns how the numbers of columns were written in the fit. */
    public NumberForms forms() {
        return forms;
    }

    /** Sets the least and the largest value that each input had in the fit, as one row each. */
    public Coding withRanges(Matrix ends) {
        return new Coding(columns, missing, codes, forms, ends);
    }

    /** Returns the codes that stand for a gap. */
    public MissingCodes codes() {
        return codes;
    }

    /** Returns the range of each input in the fit. Models before format 3 lack them. */
    public Optional<Matrix> ranges() {
        return Optional.ofNullable(ranges);
    }

    /** Returns whether a value of a column is a number beyond those of the fit. */
    boolean isBeyondRange(int column, double value) {
        return ranges != null
                && columns.get(column) instanceof NumberCoding number
                && number.width() > 0
                && (value < ranges.get(start(column), 0) || value > ranges.get(start(column), 1));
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

    /** Returns the columns whose features are named after their levels. */
    public List<Category> categories() {
        return columns.stream()
                .flatMap(column -> column instanceof LevelCoding levels ? levels.category().stream() : Stream.empty())
                .toList();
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

    /** Returns a column's part of a vector that has one entry for each input. */
    public double[] part(double[] perInput, int column) {
        return Arrays.copyOfRange(perInput, inputStarts[column], inputStarts[column + 1]);
    }

    /** Returns the inputs of a row of features, in which NaN is a gap. Only some columns are read; the others give 0. */
    public double[] inputsOfFeatures(double[] row, int[] read) {
        if (row.length != features.size()) {
            throw new BadInputException("the model has " + features.size() + " predictors, not " + row.length);
        }
        double[] inputs = new double[width()];
        for (int k : read) {
            boolean hasGap = false;
            for (int j = featureStarts[k]; j < featureStarts[k + 1]; j++) {
                hasGap |= Double.isNaN(row[j]) || (columns.get(k) instanceof NumberCoding && codes.includes(row[j]));
                if (Math.abs(row[j]) > TableBuilder.MAX_MAGNITUDE) {
                    throw new BadInputException(
                            "'" + features.get(j) + "' is beyond the limit of " + TableBuilder.MAX_MAGNITUDE);
                }
            }
            if (hasGap) {
                encode(k, Double.NaN, inputs);
            } else {
                double[] part = columns.get(k)
                        .inputsOfFeatures(Arrays.copyOfRange(row, featureStarts[k], featureStarts[k + 1]));
                System.arraycopy(part, 0, inputs, inputStarts[k], part.length);
            }
        }
        return inputs;
    }

    /** Writes the inputs for a value of one column. A gap is refused unless gaps are filled. */
    public void encode(int position, double value, double[] inputs) {
        ColumnCoding column = columns.get(position);
        if (Double.isNaN(value) && missing == Missing.DROP) {
            throw new BadInputException("'" + column.name() + "' is missing").mendedBy(Setting.MISSING);
        }
        for (int k = 0; k < column.width(); k++) {
            inputs[inputStarts[position] + k] = column.input(value, k);
        }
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
