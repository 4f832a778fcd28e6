package io.zonal.api.core;

import io.zonal.api.data.Blocks;
import io.zonal.api.data.RawBlock;
import io.zonal.api.data.Samples;

/** Plain statistics of rows, each in one or two passes. */
public interface Moments {
    /** Returns the spread of the predictors of raw rows. */
    Spread ofPredictors(Blocks<RawBlock> rows, int dimension);

    /** Returns the spread of the labels, using row weights. */
    Spread ofLabels(Samples samples);

    /** Returns one label column in ascending order: all rows, or about {@code limit} chosen by their hash. */
    double[] sortedLabels(Samples samples, int column, int limit);
}
