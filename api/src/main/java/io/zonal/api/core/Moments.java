package io.zonal.api.core;

import io.zonal.api.Matrix;
import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;

/** Plain statistics of rows, each in one or two passes. */
public interface Moments {
    /** Returns the spread of the predictors of raw rows. */
    Spread ofPredictors(Blocks<RawBlock> rows, int dimension);

    /** Returns a row of the means of the predictors and one of their standard deviations, in time linear in their number. */
    Matrix ofEachPredictor(Blocks<RawBlock> rows, int dimension);

    /** Returns a hash of all values of raw rows, which ignores the order of the rows. */
    long fingerprint(Blocks<RawBlock> rows);

    /** Returns the spread of the labels, using row weights. */
    Spread ofLabels(Samples samples);

    /** Returns the mean of {@code T z}, where {@code T} is the first label column. Its terms are floats. */
    double[] first(Samples samples);

    /** Returns the mean of {@code T x} for each label column {@code T}, as rows. Its terms are floats. */
    Matrix cross(Samples samples);

    /** Returns the mean of each label column. */
    double[] meanLabels(Samples samples);

    /** Returns the mean of {@code T z z'}, where {@code T} is the first label column. Its terms are floats. */
    Matrix second(Samples samples);

    /**
     * Returns moments in double precision, in one pass over {@code x}.
     *
     * @param cuts the ascending upper ends, which belong to them, of all slices of the first label column but the last
     * @param covariances whether each slice needs its covariance
     */
    SlicedMoments sliced(Samples samples, double[] cuts, boolean covariances);

    /** Returns the mean of {@code (factors . v) v v'} in double precision, where {@code v = (x, y) - centre}. */
    Matrix third(Samples samples, double[] centre, double[] factors);

    /** Returns one label column in ascending order: all rows, or about {@code limit} chosen by their hash. Rows that
     * carry a weight as a tag are repeated in proportion to it. */
    double[] sortedLabels(Samples samples, int column, int limit);
}
