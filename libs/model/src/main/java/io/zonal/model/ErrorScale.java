package io.zonal.model;

import com.google.common.primitives.Doubles;
import java.util.List;
import java.util.Optional;

/**
 * The usual size of a model's error at a row: that of the noise, with more for each cell that is unknown or far out.
 *
 * @param noise a model of the error's size, whose columns are the {@link #features}; none for classes
 * @param doubts those of the columns that the model reads
 */
public record ErrorScale(Optional<IndexModel> noise, List<Doubt> doubts) {
    /** The mean size of normal noise is this share of its standard deviation. */
    private static final double MEAN_SIZE = Math.sqrt(2 / Math.PI);

    /** The range of a column is about this many of its standard deviations. */
    private static final double DEVIATIONS_IN_RANGE = 4;

    /**
     * How much a prediction rests on one column.
     *
     * @param variance the mean square by which {@code eta}, or the log odds of two classes among several, moves if the column is unknown
     * @param least the least number, or position of a level, in the fit
     * @param largest the largest
     */
    public record Doubt(int column, double variance, double least, double largest, boolean isNumber) {
        /** A gap or a new level has the whole variance. A number beyond the range has it for each standard deviation, squared. */
        public double at(double value) {
            double beyond = Math.max(0, Math.max(least - value, value - largest));
            if (Double.isNaN(value) || (beyond > 0 && (!isNumber || least == largest))) {
                return variance;
            }
            return beyond == 0 ? 0 : variance * Math.pow(DEVIATIONS_IN_RANGE * beyond / (largest - least), 2);
        }
    }

    /** Returns the mean and the indices of a row, followed by its values. */
    public static double[] features(double mean, double[] indices, double[] values) {
        return Doubles.concat(new double[] {mean}, indices, values);
    }

    /** Returns whether the noise of a model depends on a column of its coding. */
    boolean reads(IndexModel model, int column) {
        return noise.flatMap(known -> known.indices().of(1 + model.indices().rank() + column))
                .isPresent();
    }

    /** Returns the size at a row. */
    public double at(IndexModel model, double[] values, double mean) {
        double[] features = features(mean, model.indices().at(values), values);
        // On the log scale a straight line would soon be absurd, and the doubts allow for what is far out.
        double size = noise.map(known ->
                        known.atIndices(known.ranges().hold(known.indices().at(features)), 0)[0])
                .orElse(1.0);
        return widened(size, doubts, values, model.family().slope(mean));
    }

    /** Adds the doubts of a row to the mean size of its noise. The slope is that of its mean in {@code eta}. */
    public static double widened(double size, List<Doubt> doubts, double[] values, double slope) {
        return Math.hypot(size / MEAN_SIZE, slope * Math.sqrt(variance(doubts, values)));
    }

    /** Returns the variance that the unknown and far cells of a row add to {@code eta}. */
    public static double variance(List<Doubt> doubts, double[] values) {
        double variance = 0;
        for (Doubt doubt : doubts) {
            variance += doubt.at(values[doubt.column()]);
        }
        return variance;
    }
}
