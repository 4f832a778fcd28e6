package io.zonal.tables.coding;

import io.zonal.tables.source.Row;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * A column that is added to the outputs of a link, and is no predictor.
 *
 * @param isExposure whether its logarithm is added, so that the mean is in proportion to it
 */
public record OffsetCoding(String name, boolean isExposure) implements ColumnCoding {
    /** Returns what a value adds. */
    public double offset(double value) {
        return isExposure ? Math.log(value) : value;
    }

    @Override
    public List<String> features() {
        return List.of();
    }

    @Override
    public int width() {
        return 0;
    }

    @Override
    public double read(Row row, int position) {
        return isExposure ? row.amount(position, name, "exposure") : row.required(position, name, "offset");
    }

    @Override
    public double input(double value, int index) {
        throw new IndexOutOfBoundsException(index);
    }

    /** An array of features has no place for it, and gets the value that adds nothing. */
    @Override
    public double ofFeatures(double[] features) {
        return isExposure ? 1 : 0;
    }

    @Override
    public double[] loadings(double slope, DoubleUnaryOperator points) {
        return new double[0];
    }

    @Override
    public double[] toFeatures(double[] loadings) {
        return loadings;
    }

    @Override
    public double[] featureDeviations(double[] deviations) {
        return deviations;
    }

    @Override
    public double contribution(double[] loadings, double[] means, double[] deviations) {
        return 0;
    }
}
