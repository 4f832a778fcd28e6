package io.zonal.tables.coding;

import io.zonal.tables.source.Row;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * How one column becomes inputs, which are what estimators see. Users see features instead: the number itself, or 0 or 1
 * for each level but the first. The inputs of a row without gaps are an affine function of its features.
 */
public sealed interface ColumnCoding extends Serializable permits NumberCoding, LevelCoding, OffsetCoding {
    /** Returns the column's name. */
    String name();

    /** Returns the names of its features. */
    List<String> features();

    /** Returns the number of its inputs, which is 0 if it was set aside. */
    int width();

    /** Returns the value of a cell: a number, or the position of a level. A gap is NaN. */
    double read(Row row, int position);

    /** Returns one of the inputs for a value. */
    double input(double value, int index);

    /** Returns the inputs for a value. */
    default double[] inputs(double value) {
        double[] inputs = new double[width()];
        Arrays.setAll(inputs, k -> input(value, k));
        return inputs;
    }

    /** Returns the value that its features stand for, none of which is missing. */
    double ofFeatures(double[] features);

    /** Returns the loadings of its inputs that come nearest to some points of each value, whose straight part has a slope. */
    double[] loadings(double slope, DoubleUnaryOperator points);

    /** Returns the loadings of its features that give the same index, up to a shift, as some loadings of its inputs. */
    double[] toFeatures(double[] loadings);

    /** Returns the standard deviation of each feature, given that of each input. */
    double[] featureDeviations(double[] deviations);

    /** Returns the standard deviation of what it adds to an index, with the sign of a number's loading. */
    double contribution(double[] loadings, double[] means, double[] deviations);
}
