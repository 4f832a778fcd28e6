package io.zonal.tables.coding;

import io.zonal.tables.source.Row;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * A column of numbers. Its inputs are the number, and perhaps 1 for a gap and otherwise 0.
 *
 * @param fill what stands in for a gap; NaN if gaps are not filled
 * @param gaps how many rows of the fit had one
 * @param farValues those that a model takes for a gap
 */
public record NumberCoding(String name, int width, double fill, long gaps, List<Double> farValues)
        implements ColumnCoding {
    /** Checks the width. */
    public NumberCoding {
        if (width < 0 || width > 2) {
            throw new IllegalArgumentException("'" + name + "' cannot have " + width + " inputs");
        }
    }

    /** Takes every value as it stands. */
    public NumberCoding(String name, int width, double fill, long gaps) {
        this(name, width, fill, gaps, List.of());
    }

    /** Returns the same column, in which some values are gaps. */
    public NumberCoding withFarValues(List<Double> values) {
        return new NumberCoding(name, width, fill, gaps, List.copyOf(values));
    }

    private double unlessFar(double value) {
        return !farValues.isEmpty() && farValues.contains(value) ? Double.NaN : value;
    }

    @Override
    public List<String> features() {
        return List.of(name);
    }

    @Override
    public double read(Row row, int position) {
        return unlessFar(row.boundedNumber(position, name));
    }

    @Override
    public double input(double value, int index) {
        if (index == 0) {
            return Double.isNaN(value) ? fill : value;
        }
        return Double.isNaN(value) ? 1 : 0;
    }

    @Override
    public double ofFeatures(double[] features) {
        return unlessFar(features[0]);
    }

    @Override
    public double[] loadings(double slope, DoubleUnaryOperator points) {
        return width < 2
                ? Arrays.copyOf(new double[] {slope}, width)
                : new double[] {slope, points.applyAsDouble(Double.NaN) - points.applyAsDouble(fill)};
    }

    @Override
    public double[] toFeatures(double[] loadings) {
        return Arrays.copyOf(loadings, 1);
    }

    @Override
    public double[] featureDeviations(double[] deviations) {
        return Arrays.copyOf(deviations, 1);
    }

    @Override
    public double contribution(double[] loadings, double[] means, double[] deviations) {
        if (width < 2) {
            return width == 0 ? 0 : loadings[0] * deviations[0];
        }
        // Wherever the mark is 1 the number is the fill, so their covariance is mean(mark) (fill - mean(number)).
        double variance = Math.pow(loadings[0] * deviations[0], 2)
                + Math.pow(loadings[1] * deviations[1], 2)
                + 2 * loadings[0] * loadings[1] * means[1] * (fill - means[0]);
        return (loadings[0] < 0 ? -1 : 1) * Math.sqrt(Math.max(0, variance));
    }
}
